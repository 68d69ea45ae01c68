"""Where a wording holds."""

from pathlib import PureWindowsPath

from msgspec.structs import replace

from companion_server.results.tips import CONTEXT_OF, Scope, Tip, Wording
from companion_server.text.labels import label_key
from companion_server.text.words import exact_key

CONTEXT = ("key", "beside", "design", "screen", "menu")
"""The fields of a Wording that narrow it, the narrowest first."""


def design_name(file: str) -> str:
    """A file's name without its folder, which the panel does not know. Both kinds of slash count."""
    return PureWindowsPath(file).name


def subject_of(tip: Tip) -> Wording:
    """The control's label with all of its context, and no text."""
    return Wording(label=tip.label, **{field: getattr(tip, field) for field in CONTEXT})


def within(scope: Scope, wording: Wording) -> Wording:
    """The wording with only the scope's context. A control that lacks that gets the narrowest scope that it can."""
    if wording.key and scope != "everywhere" and not any(getattr(wording, field) for field in CONTEXT_OF[scope]):
        scope = "control"
    return replace(wording, **{field: "" for field in CONTEXT if field not in CONTEXT_OF[scope]})


def scope_of(wording: Wording) -> Scope:
    given = {field for field in CONTEXT if getattr(wording, field)}
    return next((scope for scope, fields in CONTEXT_OF.items() if given.issubset(fields)), "control")


def holds_at(wording: Wording, here: Wording) -> bool:
    """Whether a wording's context holds here. The label does not count, as a control may have several."""
    return all(not wanted or wanted == found for wanted, found in zip(_keys(wording), _keys(here), strict=True))


def narrowness(wording: Wording) -> tuple[bool, ...]:
    return tuple(bool(getattr(wording, field)) for field in CONTEXT)


def identity(wording: Wording) -> tuple[str, ...]:
    """A key that is the same for wordings of one label in one context, of which the newest counts."""
    return label_key(wording.label), *_keys(wording)


def described(wording: Wording) -> str:
    """A wording's label and context in words, such as `Inbox / Archive, beside "Drafts"`."""
    place = " / ".join(filter(None, (wording.design, wording.screen, wording.menu, wording.label)))
    beside = wording.beside and f'beside "{wording.beside}"'
    return ", ".join(filter(None, (place, beside, wording.key and f"only {wording.key}")))


def _keys(wording: Wording) -> list[str]:
    return [text and exact_key(text) for text in (getattr(wording, field) for field in CONTEXT)]
