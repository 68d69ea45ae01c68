"""What the text around a control says about it: the screen's title, its menu or section, and its neighbours.

Lengths are in design pixels.
"""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cached_property
from statistics import median

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.detection.worth_reading import CHIP_GAP_PX, TITLE_BAND_PX
from companion_server.layout.islands import islands_in
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import Context, Layout, PlacedIcon
from companion_server.text.placeholders import is_placeholder

TOP_BAR_PX, BOTTOM_BAR_PX = 64, 80
NEARBY_PX = 120
NEARBY_COUNT = 6
SECTION_REACH_PX = 320
ADJACENT_PX = 44
SIDEBAR_PX = (180, 360)
CHIP_HEIGHT_PX = 40
CHIP_PADDING_PX = 48
MAX_HEADING_WORDS = 5
HEADING_OVER_BODY = 1.15

_WORD = re.compile(r"(?:[^\W\d_] ?){3}")
_HEADER_NAME = re.compile(r"section|header|heading", re.IGNORECASE)


class Surroundings:
    def __init__(
        self,
        scene: Scene,
        density: float,
        left_out: Container[Layer],
        labels: Container[Layer],
        from_pixels: Iterable[Layer] = (),
    ) -> None:
        """`left_out` is text that is no part of the screen; `labels` is text that cannot be a title."""
        self._scene, self._density, self._labels = scene, density, labels
        layers = (*scene.layers, *from_pixels)
        self._texts = [one for one in layers if one.visible and one.text.strip() and one not in left_out]
        self._boxes = Boxes([text.box for text in self._texts])
        self._titles: dict[Box, Layer | None] = {}
        self._islands: dict[Box, list[Box]] = {}

    def of(self, box: Box, screen: Box | None) -> Context:
        screen = self._own_area(box, screen)
        heading = self._title_layer(screen)
        title = _said_by(heading) if heading and not self._frames_page(box, heading.box, screen) else ""
        return Context(screen_title=title, section=self._section(box, screen), nearby=self._nearby(box, screen))

    def of_icon(self, icon: PlacedIcon) -> Context:
        box = icon.box
        line = [text for text in self._near(box, SECTION_REACH_PX, icon.screen) if _is_level(text.box, box)]
        before = (text for text in line if _is_left_of(text.box, box) and _WORD.search(text.text))
        label = next(before, None)
        return replace(
            self.of(box, icon.screen),
            line=tuple(text.text.strip() for text in line[:NEARBY_COUNT]),
            adjacent=tuple(text.text.strip() for text in line if text.box.gap(box) <= ADJACENT_PX * self._density),
            beside=_said_by(label) if label and len(label.text.split()) <= MAX_HEADING_WORDS else "",
            chip=self._chip_text(icon.box) if icon.drawing == "close" and icon.name != "clear" else None,
            heading=self._heading_before(icon.box, icon.screen) if _points_onward(icon) else None,
        )

    def _own_area(self, box: Box, screen: Box | None) -> Box | None:
        """The screen, unless its title is that of another window on it, as on a sheet of small mockups."""
        if not (screen and (title := self._title_layer(screen))):
            return screen
        if screen not in self._islands:
            self._islands[screen] = islands_in(screen, self._scene, self._density)
        own, titled = (
            next((island for island in self._islands[screen] if island.holds(*one.centre)), None)
            for one in (box, title.box)
        )
        return own if own and titled and own != titled else screen

    def _frames_page(self, box: Box, title: Box, screen: Box | None) -> bool:
        """A bar above the title, or a sidebar before it, serves every page and not this one."""
        indent_px = (title.x - screen.x) / self._density if screen else 0
        has_sidebar = (
            SIDEBAR_PX[0] <= indent_px <= SIDEBAR_PX[1] and screen and title.centre[0] < screen.centre[0] - title.width
        )
        return box.bottom < title.y or bool(has_sidebar and box.right < title.x and box.y > title.bottom)

    def _nearby(self, box: Box, screen: Box | None) -> tuple[str, ...]:
        """The texts around a control, the nearest first and without its own label."""
        texts = (text for text in self._near(box, NEARBY_PX, screen) if not box.holds(*text.box.centre))
        return tuple(said for text in texts if (said := _said_by(text)))[:NEARBY_COUNT]

    def _section(self, box: Box, screen: Box | None) -> str:
        """The heading of the menu or section that the control is in."""
        if screen and box.y > screen.bottom - BOTTOM_BAR_PX * self._density:
            return ""
        title = self._title_layer(screen)
        above = (
            text
            for text in self._near(box, SECTION_REACH_PX, screen)
            if text.box.y < box.bottom and text.box.x < box.right and not box.holds(*text.box.centre)
        )
        heading = next((text for text in above if self._is_heading(text)), None)
        return "" if heading is title else _said_by(heading)

    def _chip_text(self, cross: Box) -> str | None:
        """The text of the chip that ends in this cross; empty when it is a placeholder, None when there is no chip."""
        text = next((one for one in self._near(cross, CHIP_GAP_PX, None) if _is_left_of(one.box, cross)), None)
        if not text:
            return None
        both = Box.around((text.box, cross))
        for holder in list(text.ancestors())[:3]:
            if hints_of(holder) & {"field", "tab", "notice"}:
                return None
            if any(self._is_chip_surface(layer, both) for layer in (holder, *holder.children)):
                return "" if is_placeholder(text.text) else " ".join(text.text.split())
        return None

    def _heading_before(self, arrow: Box, screen: Box | None) -> str | None:
        """The section heading whose line this arrow ends; empty when it is a placeholder, None when there is none."""
        line = [one for one in self._near(arrow, SECTION_REACH_PX, screen) if _is_left_of(one.box, arrow)]
        is_in_top_bar = arrow.y < self._top_of(screen) + TOP_BAR_PX * self._density
        if len(line) != 1 or (line[0] is self._title_layer(screen) and is_in_top_bar):
            return None
        named = any(_HEADER_NAME.search(layer.name) for layer in (line[0], *list(line[0].ancestors())[:2]))
        return _said_by(line[0]) if named or self._is_heading(line[0]) else None

    def _is_chip_surface(self, layer: Layer, contents: Box) -> bool:
        return (
            layer.painted
            and layer.kind != "text"
            and layer.box.grown(self._density).encloses(contents)
            and layer.box.height <= CHIP_HEIGHT_PX * self._density
            and layer.box.width - contents.width <= CHIP_PADDING_PX * self._density
        )

    def _near(self, box: Box, reach_px: float, screen: Box | None) -> list[Layer]:
        texts = (self._texts[place] for place in self._boxes.near(box, reach_px * self._density))
        return [text for text in texts if not screen or screen.holds(*text.box.centre)]

    def _is_heading(self, text: Layer) -> bool:
        return _size_of(text) >= HEADING_OVER_BODY * self._body_size and self._may_be_title(text)

    def _may_be_title(self, text: Layer) -> bool:
        short = len(text.text.split()) <= MAX_HEADING_WORDS
        return short and text not in self._labels and bool(_WORD.search(text.text))

    @cached_property
    def _body_size(self) -> float:
        return median(map(_size_of, self._texts))

    def _top_of(self, screen: Box | None) -> float:
        return screen.y if screen else 0.0

    def _title_layer(self, screen: Box | None) -> Layer | None:
        """The largest short text at the top of the screen; of equals, the highest."""
        area = screen or Box(0, 0, self._scene.width, self._scene.height)
        if area not in self._titles:
            band = Box(area.x, area.y, area.width, min(area.height, TITLE_BAND_PX * self._density))
            texts = filter(self._may_be_title, self._near(band, 0, band))
            self._titles[area] = max(texts, key=lambda text: (round(_size_of(text)), -text.box.y), default=None)
        return self._titles[area]


def context_of_text(text: Layer, layout: Layout) -> Context:
    """The context of any text layer, whether or not it was taken for a control."""
    in_tooltips = {one for tooltip in layout.tooltips for one in tooltip.texts}
    around = Surroundings(layout.scene, layout.density, in_tooltips, {control.layer for control in layout.controls})
    return around.of(text.box, next((screen for screen in layout.screens if screen.holds(*text.box.centre)), None))


def _points_onward(icon: PlacedIcon) -> bool:
    return icon.drawing in ("forward", "chevron right") and icon.name != "back"


def _size_of(text: Layer) -> float:
    return text.font_size or text.box.height


def _said_by(text: Layer | None) -> str:
    return " ".join(text.text.split()) if text and not is_placeholder(text.text) else ""


def _is_left_of(text: Box, icon: Box) -> bool:
    return text.centre[0] < icon.x and _is_level(text, icon)


def _is_level(text: Box, icon: Box) -> bool:
    return abs(text.centre[1] - icon.centre[1]) < max(text.height, icon.height) / 2
