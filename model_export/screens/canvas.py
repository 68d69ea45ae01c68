"""Draws the parts of a synthetic screen, and records each as a design tool's layer tree would."""

from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw

from companion_server.core.geometry import Box
from companion_server.core.scene import LayerKind
from companion_server.vision.vocabulary import vocabulary
from model_export.screens.screen import KnownIcon, KnownLayer, Labels
from model_export.screens.supplies import Colour, Supplies, font

DEFAULT_NAMES = (
    "Vector 12",
    "path3051",
    "g842",
    "Group 7",
    "Frame 31",
    "rect96",
    "Union",
    "Shape",
    "use77",
    "ImageView",
)
NAME_PATTERNS = (
    "{}",
    "{}",
    "icon/{}",
    "ic_{}_24",
    "{}-symbolic",
    "{} icon",
    "ImageButton btn_{}",
    "ImageView action_{}",
)


class Canvas:
    def __init__(self, picture: Image.Image, supplies: Supplies, chance: Random) -> None:
        self.picture, self.supplies, self.chance = picture, supplies, chance
        self.labels = Labels()
        self.font_file = chance.choice(supplies.fonts)
        self.named_share = chance.choice((0, 0, 0.3, 0.9))
        self.embossed = chance.random() < 0.1
        self.text_form = chance.choices(("text", "outlines", "letters"), (7, 2, 1))[0]

    def plate(
        self, box: Box, radius_px: float, fill: Colour | None, rim: Colour | None = None, rim_px: int = 1
    ) -> None:
        size = max(round(box.width), 1), max(round(box.height), 1)
        for colour, width_px in ((fill, 0), (rim, rim_px)):
            if colour:
                self.picture.paste(colour, (round(box.x), round(box.y)), _rounded(size, round(radius_px), width_px))
        self._record(box, "shape", self.chance.choice(("Rectangle", "Ellipse", "Button", "background", "container")))

    def text_width(self, text: str, size_px: int) -> float:
        return font(self.font_file, size_px).getlength(text)

    def text(self, x: float, middle: float, text: str, size_px: int, colour: Colour, font_file: str = "") -> Box:
        face = font(font_file or self.font_file, size_px)
        ImageDraw.Draw(self.picture).text((x, middle), text, colour, face, "lm")
        box = Box(x, middle - 0.6 * size_px, face.getlength(text), 1.2 * size_px)
        if self.text_form == "letters":
            for place in range(len(text)):
                left, right = (x + face.getlength(text[:end]) for end in (place, place + 1))
                self._record(
                    Box.from_edges(left, middle - 0.35 * size_px, right, middle + 0.4 * size_px), "shape", "path"
                )
        else:
            self._record(
                box if self.text_form == "text" else box.grown(-1),
                "text" if self.text_form == "text" else "shape",
                text,
            )
        return box

    def icon(self, box: Box, colour: Colour, concept: str | None = None) -> None:
        """A glyph whose own padded square fills the box."""
        concept = concept or self.supplies.concept(self.chance)
        side_px = round(box.width)
        coverage = self.supplies.coverage(concept, self.chance).resize((side_px, side_px), Image.Resampling.HAMMING)
        if self.embossed:
            relief = (255, 255, 255) if sum(colour) < 500 else (30, 30, 30)
            self.picture.paste(relief, (round(box.x), round(box.y) + 1), coverage)
        self.picture.paste(colour, (round(box.x), round(box.y)), coverage)
        self._record_icon(box, coverage, concept)

    def colour_icon(self, box: Box, *, illustration: bool = False) -> None:
        art = self.supplies.colour_icon(self.chance).resize((round(box.width), round(box.height)))
        self.picture.paste(art, (round(box.x), round(box.y)), art)
        if not illustration:
            self._record_icon(box, art.getchannel("A"), None)

    def image(self, box: Box, picture: Image.Image, radius_px: float) -> None:
        self.picture.paste(picture, (round(box.x), round(box.y)), _rounded(picture.size, round(radius_px), 0))
        self._record(box, self.chance.choice(("image", "shape")), self.chance.choice(("image", "avatar", "photo")))

    def group(self, first_layer: int) -> None:
        """Groups what was drawn from that layer on."""
        if boxes := [layer.box for layer in self.labels.layers[first_layer:]]:
            self._record(Box.around(boxes), self.chance.choice(("group", "group", "frame", "instance")), "container")

    def _record_icon(self, box: Box, coverage: Image.Image, concept: str | None) -> None:
        edges = coverage.point([0] * 50 + [255] * 206).getbbox()
        if edges is None:
            return
        inked = Box.from_edges(*edges).moved(round(box.x), round(box.y))
        self.labels.icons.append(KnownIcon(inked, concept))
        chance = self.chance
        # The paper's "sampling": a name drawn from those that the class goes by. One in ten is another class's.
        named_as = concept if concept and chance.random() < 0.9 else self.supplies.concept(chance)
        aliases = vocabulary()[named_as].drawn_as if named_as in vocabulary() else ()
        name = chance.choice(NAME_PATTERNS).format(chance.choice((named_as, named_as, *aliases)))
        form = chance.choices(("shape", "wrapped", "loose", "image", "text"), (35, 40, 10, 12, 3))[0]
        if form == "wrapped":
            self._record(chance.choice((box, inked)), chance.choice(("group", "group", "instance", "frame")), name)
            for _ in range(chance.choice((0, 0, 1, 3, 9))):
                left, top = chance.random() * 0.6 * inked.width, chance.random() * 0.6 * inked.height
                self._record(
                    Box(inked.x + left, inked.y + top, inked.width * 0.4, inked.height * 0.4), "shape", "Vector"
                )
            self._record(inked, "shape", "Vector")
        elif form == "loose":
            self._record(inked._replace(height=inked.height * 0.6), "shape", "Vector")
            self._record(Box.from_edges(inked.x, inked.centre[1], inked.right, inked.bottom), "shape", "Vector")
        elif form == "shape":
            self._record(inked, "shape", name)
        else:
            self._record(box.grown(chance.choice((0, 0, 12))), "image" if form == "image" else "text", name)

    def _record(self, box: Box, kind: LayerKind, name: str) -> None:
        named = self.chance.random() < self.named_share
        self.labels.layers.append(KnownLayer(box, kind, name if named else self.chance.choice(DEFAULT_NAMES)))


@lru_cache(4096)
def _rounded(size: tuple[int, int], radius_px: int, outline_px: int) -> Image.Image:
    """A smooth mask of a rounded rectangle, or of its outline."""
    fine = 3
    mask = Image.new("L", (size[0] * fine, size[1] * fine))
    bounds, radius = (0, 0, mask.width - 1, mask.height - 1), min(radius_px * fine, min(mask.size) // 2)
    ImageDraw.Draw(mask).rounded_rectangle(bounds, radius, None if outline_px else 255, 255, outline_px * fine)
    return mask.reduce(fine)
