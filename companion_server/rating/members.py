"""The icons of a set, whether they come as files or were found on a sheet."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePath

from companion_server.analysis import Analysis
from companion_server.geometry import Box
from companion_server.rating.in_scene import first_drawn
from companion_server.rating.results import FunctionSource
from companion_server.rating.stated import function_in_name
from companion_server.scene import Pixels

CLOSE_UP_PX = 96
MARGIN = 0.12
"""Around a found icon, as a share of its longer side."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Member:
    file: str
    name: str
    pixels: Pixels
    function: str | None = None
    function_source: FunctionSource | None = None
    layer: str | None = None
    box: Box | None = None
    span: float | None = None
    """The width of its picture in design pixels. None for a file, which is scaled to fit wherever it is used."""


def file_member(file: str, pixels: Pixels, function: str | None = None) -> Member:
    """Without a function from the designer, the file's name may state one."""
    name = PurePath(file).stem
    stated = function or function_in_name(name)
    source: FunctionSource | None = "designer" if function else "file" if stated else None
    return Member(file=file, name=name, pixels=pixels, function=stated, function_source=source)


def members_of(analysis: Analysis) -> list[Member]:
    """The icons that were found in a design, once each."""
    icons = analysis.review.icons
    rows = _distinct(analysis)
    regions = [_square_around(icons[row].box) for row in rows]
    members = []
    for row, region, pixels in zip(rows, regions, analysis.scene.picture.close_ups(regions, CLOSE_UP_PX), strict=True):
        icon, rating = icons[row], icons[row].rating
        function = rating.function if rating else None
        members.append(
            Member(
                file=analysis.review.file,
                name=function or icon.name or f"icon {len(members) + 1}",
                pixels=pixels,
                function=function,
                function_source=rating.function_source if rating else None,
                layer=icon.layer,
                box=icon.box,
                span=region.width / analysis.density,
            )
        )
    return members


def _distinct(analysis: Analysis) -> list[int]:
    """A drawing that occurs just twice may be a slip on a sheet; one that occurs more often is a screen's repeat."""
    icons = analysis.review.icons
    uses = Counter(first_drawn(icons, row) for row in range(len(icons)))
    first_rows: dict[tuple[object, str | None], int] = {}
    for row, icon in enumerate(icons):
        first = first_drawn(icons, row)
        drawing = icon.component_key or (row if uses[first] == 2 else first)
        first_rows.setdefault((drawing, icon.rating.function if icon.rating else None), row)
    return list(first_rows.values())


def _square_around(box: Box) -> Box:
    return Box(*box.centre, 0, 0).grown(box.long_side * (0.5 + MARGIN))
