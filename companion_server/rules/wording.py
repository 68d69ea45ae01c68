"""How messages speak of icons."""

from collections.abc import Iterable

from companion_server.layout.records import PlacedIcon

MOST_NAMES_LISTED = 4


def listed(icons: Iterable[PlacedIcon]) -> str:
    """Their names, each once: "back, search, share and others"."""
    names = list(dict.fromkeys(icon.name or "unnamed icon" for icon in icons))
    if len(names) > MOST_NAMES_LISTED:
        names[MOST_NAMES_LISTED - 1 :] = ["others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
