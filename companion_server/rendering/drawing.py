"""An SVG as a flat list of pieces, from which a small document is written for any region.

resvg parses all that it is given at every call. Given only what shows in the region, a tile or a close-up costs what
it holds and not what the whole design holds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box


class Markup(NamedTuple):
    text: str
    references: tuple[str, ...] = ()
    """The ids of the gradients, clips, filters and so on that the text uses."""


@dataclass(eq=False, slots=True)
class Wrapper:
    """A group, which lends the pieces in it its transform, style and effects."""

    opening: Markup
    closing: str
    parent: "Wrapper | None"
    unfiltered: Markup | None = None
    """The group's opening without its filter, where it has one."""
    unclipped: tuple[Box, Markup] | None = None
    """A box in which the group's clip changes nothing, and its opening without that clip."""

    def opening_in(self, region: Box) -> Markup:
        """resvg draws a clipped group on a canvas of its own, up to 25 times the region's area."""
        return self.unclipped[1] if self.unclipped and self.unclipped[0].encloses(region) else self.opening

    def lineage(self) -> Iterator["Wrapper"]:
        """This group and those around it, innermost first."""
        wrapper: Wrapper | None = self
        while wrapper:
            yield wrapper
            wrapper = wrapper.parent


@dataclass(eq=False, slots=True)
class Piece:
    """A shape, text or image."""

    order: int
    markup: Markup
    wrapper: Wrapper
    box: Box
    extent: Box
    """The box outside which the piece paints nothing."""
    cover: Box | None
    """Nothing painted earlier shows inside this box."""
    costly: bool
    """Whether drawing a small part of the piece takes long, as with a blur or a photograph."""


@dataclass(eq=False)
class Drawing:
    pieces: list[Piece]
    """The pieces, back to front."""
    definition: Callable[[str], Markup]

    def showing_in(self, region: Box) -> list[Piece]:
        left, top, right, bottom = self._extents
        touching = (left <= region.right) & (top <= region.bottom) & (right >= region.x) & (bottom >= region.y)
        showing = []
        for index in np.flatnonzero(touching)[::-1].tolist():
            piece = self.pieces[index]
            showing.append(piece)
            if piece.cover and piece.cover.encloses(region):
                break
        return showing[::-1]

    def document(
        self, pieces: Sequence[Piece], region: Box, size: tuple[float, float], over: Piece | None = None
    ) -> str:
        """A self-contained SVG of the pieces, with the region stretched to the size.

        When it is to be laid `over` a piece that is drawn already, so are the filters of that piece's groups.
        """
        view = region.x, region.y, max(region.width, 1e-3), max(region.height, 1e-3)
        parts = _nested(pieces, region, set(over.wrapper.lineage()) if over else set())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
            f'viewBox="{" ".join(map(str, view))}" preserveAspectRatio="none">'
            f"<defs>{''.join(self._definitions(parts))}</defs>{''.join(part.text for part in parts)}</svg>"
        )

    @cached_property
    def _extents(self) -> NDArray[np.float64]:
        return np.array([piece.extent.edges for piece in self.pieces], np.float64).reshape(-1, 4).T.copy()

    def _definitions(self, parts: Iterable[Markup]) -> Iterable[str]:
        found: dict[str, str] = {}
        waiting = [reference for part in parts for reference in part.references]
        while waiting:
            reference = waiting.pop()
            if reference not in found:
                found[reference], further = self.definition(reference)
                waiting += further
        return found.values()


def _nested(pieces: Iterable[Piece], region: Box, filtered: set[Wrapper]) -> list[Markup]:
    parts: list[Markup] = []
    opened: dict[Wrapper, None] = {}  # A stack, outermost first, that is quick to search.
    for piece in pieces:
        entering = list(takewhile(lambda wrapper: wrapper not in opened, piece.wrapper.lineage()))
        shared = entering[-1].parent if entering else piece.wrapper
        while opened and next(reversed(opened)) is not shared:
            parts.append(Markup(opened.popitem()[0].closing))
        for wrapper in reversed(entering):
            opened[wrapper] = None
            parts.append(
                wrapper.unfiltered if wrapper.unfiltered and wrapper in filtered else wrapper.opening_in(region)
            )
        parts.append(piece.markup)
    return parts + [Markup(wrapper.closing) for wrapper in reversed(opened)]
