"""What a designer tells Glyphwise about a layer, a component or a document. It is kept in their own file, as JSON.

Figma: shared plugin data in the `glyphwise` namespace. A layer's marks are under its key `marks`. The document node has
its own under `marks` too, and each component's under `component:<component key>`, as library components are read-only.

SVG: the attribute `marks` in the namespace below, on the element or on the root.
"""

import msgspec
from msgspec import Struct

from companion_server.core.errors import InputError

FIGMA_NAMESPACE = "glyphwise"
SVG_NAMESPACE = "urn:glyphwise"
MARKS_FORMAT = 1
EVERY_RULE = "*"


class Marks(Struct, frozen=True):
    format: int = MARKS_FORMAT
    name: str | None = None
    """The icon's name, where the designer corrected ours."""
    function: str | None = None
    """What the icon is meant to do."""
    is_icon: bool | None = None
    """True for an icon that we missed, False for something that we took for one."""
    ignored: tuple[str, ...] = ()
    """Rule ids, or `EVERY_RULE`."""

    def ignores(self, rule: str) -> bool:
        return rule in self.ignored or EVERY_RULE in self.ignored


NO_MARKS = Marks()


def decode_marks(stored: str | None, beneath: Marks = NO_MARKS) -> Marks:
    """The marks in a document's JSON text, laid over those of the layer's component.

    Damaged marks count as none, since the design itself is still worth checking.
    """
    if not stored:
        return beneath
    try:
        if msgspec.json.decode(stored, type=_Format).format > MARKS_FORMAT:
            raise InputError("This design holds marks from a newer Glyphwise; upgrade Glyphwise to check it.")
        own = msgspec.json.decode(stored, type=Marks)
    except (msgspec.DecodeError, RecursionError):
        return beneath
    return Marks(
        name=own.name or beneath.name,
        function=own.function or beneath.function,
        is_icon=beneath.is_icon if own.is_icon is None else own.is_icon,
        ignored=tuple(dict.fromkeys(beneath.ignored + own.ignored)),
    )


class _Format(Struct):
    format: int = MARKS_FORMAT
