"""How messages speak of icons."""

from collections.abc import Iterable

from companion_server.layout.records import PlacedIcon
from companion_server.text.phrasing import counted, joined

MOST_NAMES_LISTED = 4


def called(icon: PlacedIcon) -> str:
    if written := _written_for(icon):
        return f'the icon for "{written}"'
    return f"the {icon.name} icon" if icon.name else "this icon"


def listed(icons: Iterable[PlacedIcon]) -> str:
    """The icons' names, each once: "back, search, share and 2 others"."""
    drawings = {_written_for(icon) or icon.name or icon.drawing_id: None for icon in icons}
    names = [name for name in drawings if isinstance(name, str)]
    if not names:
        return "this icon" if len(drawings) == 1 else f"these {len(drawings)} icons"
    if len(names) < len(drawings) or len(names) > MOST_NAMES_LISTED:
        names = names[: MOST_NAMES_LISTED - 1]
        names.append(counted(len(drawings) - len(names), "other"))
    return joined(names, "and")


def _written_for(icon: PlacedIcon) -> str | None:
    """What the designer wrote for the icon comes first, since our own name may be new to them."""
    return icon.label or (icon.function if icon.has_written_function else None)


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]
