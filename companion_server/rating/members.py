"""The icons of a set, whether they come as files or were found on a sheet."""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from pathlib import PurePath
from statistics import median

from companion_server.analysis import Analysis
from companion_server.core.geometry import Box
from companion_server.core.scene import Pixels
from companion_server.layout.records import PlacedIcon
from companion_server.meaning.stated import function_in_name
from companion_server.results.ratings import GOOD, FunctionSource
from companion_server.text.layer_names import is_default_name

CLOSE_UP_PX = 96
MARGIN = 0.12
"""The margin around a found icon, as a share of its longer side."""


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
    """The width of the icon's picture in design pixels. None for a file, which is scaled to fit wherever it is used."""


def file_member(file: str, pixels: Pixels, function: str | None = None) -> Member:
    """Without a function from the designer, the file's name may state one."""
    name = PurePath(file).stem
    stated = function or function_in_name(name)
    source: FunctionSource | None = "designer" if function else "file" if stated else None
    return Member(file=file, name=name, pixels=pixels, function=stated, function_source=source)


def members_of(analysis: Analysis) -> list[Member]:
    """The icons that were found in a design, once each and without its photos and illustrations."""
    icons = _distinct(analysis)
    regions = [_square_around(icon.box) for icon in icons]
    pictures = analysis.scene.picture.close_ups(regions, CLOSE_UP_PX)
    return [
        Member(
            file=analysis.scene.name,
            name=name,
            pixels=pixels,
            function=icon.function,
            function_source=icon.function_source,
            layer=icon.layer.id if icon.layer else None,
            box=icon.box,
            span=region.width / analysis.layout.density,
        )
        for icon, name, region, pixels in zip(icons, _names_of(icons), regions, pictures, strict=True)
    ]


def _distinct(analysis: Analysis) -> list[PlacedIcon]:
    """Each icon once.

    A repeat stays where it may be a slip: it has a function that it does not fit, or none and a twin.
    """
    icons = analysis.layout.icons
    uses = Counter(icon.drawing_id for icon in icons)
    largest = 2 * median([icon.box.long_side for icon in icons] or [0])
    firsts: dict[tuple[object, str | None], PlacedIcon] = {}
    for icon in icons:
        if icon.role == "decoration" and (not icon.drawing or icon.box.long_side > largest):
            continue
        is_twin = uses[icon.drawing_id] == 2 and not icon.function
        drawing = (icon.layer and icon.layer.component_key) or (icon if is_twin else icon.drawing_id)
        fits = (analysis.ratings[icon].semantics or 0) >= GOOD
        firsts.setdefault((drawing, None if fits else icon.function), icon)
    return list(firsts.values())


def _names_of(icons: list[PlacedIcon]) -> list[str]:
    """A name for each icon: the designer's where there is one, and numbered where two would be the same."""
    names = [
        icon.layer.name if icon.layer and not is_default_name(icon.layer.name) else icon.function or icon.name or "icon"
        for icon in icons
    ]
    uses, numbers = Counter(names), {name: count(1) for name in names}
    return [f"{name} {next(numbers[name])}" if uses[name] > 1 else name for name in names]


def _square_around(box: Box) -> Box:
    return Box(*box.centre, 0, 0).grown(box.long_side * (0.5 + MARGIN))
