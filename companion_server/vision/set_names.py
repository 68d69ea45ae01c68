"""From what an icon set calls an icon to the concept that it teaches."""

import re
import tomllib
from functools import cache
from pathlib import Path

from companion_server.vision.vocabulary import names_by_alias, vocabulary

STYLE_WORDS = frozenset(
    {"outline", "outlined", "fill", "filled", "solid", "line", "linear", "bold", "light", "thin", "regular", "rounded"}
    | {"round", "sharp", "duotone", "twotone", "duo", "alt", "stroke", "o", "f", "sm", "md", "lg", "xs", "xl", "small"}
    | {"large", "big", "mini", "micro", "simple", "variant", "expressive", "ltr", "icon"}
)
ENCLOSURES = frozenset({"circle", "circled", "square", "squared", "rectangle", "oval", "octagon", "hexagon"})
# Decorated or mirrored copies, which would teach the name with the wrong picture.
SKIPPED_WORDS = frozenset({"alerted", "badged", "rtl", "blueprint", "engrave", "gloss", "sketch"})
_NEGATIONS = frozenset({"off", "slash", "x", "disabled", "cross", "not"})


@cache
def _names_by_words() -> dict[frozenset[str], str]:
    return {frozenset(alias.split()): name for alias, name in names_by_alias().items()}


def concept_of(icon_name: str) -> str | None:
    """Our vocabulary's name if the icon has one, else its own name without style words; None to skip it."""
    words = [word.rstrip("0123456789") if word[0].isalpha() else word for word in icon_name.split("-")]
    words = [word for word in words if not word.isdigit()]
    if not words or SKIPPED_WORDS.intersection(words):
        return None
    plain = [word for word in words if word not in STYLE_WORDS]
    bare = [word for word in plain if word not in ENCLOSURES]
    # The fullest spelling goes first: "chart line" is not a style of "chart", nor "pen square" of "pen".
    for spelling in (words, plain, bare):
        if name := names_by_alias().get(" ".join(spelling)) or _names_by_words().get(frozenset(spelling)):
            return name
    return " ".join(bare or plain) or None


def subject_of(prefix: str, full_name: str) -> str | None:
    """The vocabulary's name for an icon whose own name misleads: Material's `stars` is one star in a circle."""
    return next((name for name, icons in _misleading().items() if icons.match(f"{prefix}:{full_name}")), None)


@cache
def _misleading() -> dict[str, re.Pattern[str]]:
    listed = tomllib.loads(Path(__file__).with_name("misleading_names.toml").read_text(encoding="utf-8"))
    return {name: re.compile(f"(?:{'|'.join(patterns)})(?:-|$)") for name, patterns in listed.items()}


def style_of(full_name: str) -> frozenset[str]:
    """The words with which an icon's set tells its styles apart: "fill" for Phosphor's `house-fill`."""
    return STYLE_WORDS.intersection(full_name.split("-")) - {"alt", "simple", "variant", "big", "small", "large"}


def base_of(subject: str) -> str | None:
    """The vocabulary's drawing that a subject varies: "battery" for "battery check", but not for "battery off"."""
    words = subject.split()
    # Material starts the names of layouts with "view", which alone is an eye.
    starts = (" ".join(words[:length]) for length in range(len(words) - 1, words[:1] == ["view"], -1))
    name = next((names_by_alias()[start] for start in starts if start in names_by_alias()), None)
    return name if name and not vocabulary()[name].decoration and _NEGATIONS.isdisjoint(words) else None
