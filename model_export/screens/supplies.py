"""The icons, fonts, words and colours that synthetic screens are made of."""

import colorsys
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from companion_server.core.scene import Pixels
from companion_server.vision.vocabulary import vocabulary
from model_export.icons import corpus
from model_export.screens.screen import load_screens

Colour = tuple[int, int, int]

INTERFACE_FONTS = ("Roboto", "Inter", "Open Sans", "Cantarell", "Liberation", "DejaVu S", "Lato")
RARE_STYLES = ("Italic", "Oblique", "Thin", "Light", "Mono", "Serif", "Condensed")
SCRIPTS = {
    "zh-cn": range(0x4E00, 0x9FA0),
    "ja": range(0x3042, 0x30F3),
    "ko": range(0xAC00, 0xD7A0),
    "hi": range(0x0905, 0x0939),
    "te": range(0x0C15, 0x0C28),
    "th": range(0x0E01, 0x0E2E),
    "ar": range(0x0627, 0x063A),
}
"""Letters of these look like icons to a network that has seen only Latin."""
SHORT_WORDS = (
    "OK Go No On Off All Hi To of or in at AM PM EN Aa Tab Ctrl+O Ctrl+Q F1 Mo Tu We & - — • · | / : MB km I a"
)
# The plainest shapes are the hardest to tell from text and borders, and among the commonest in interfaces.
COMMONEST = (
    "close",
    "add",
    "back",
    "menu",
    "more",
    "search",
    "chevron down",
    "chevron right",
    "check",
    "play",
    "minus",
)
NOT_DRAWN = ("circle", "square", "toggle", "checkbox", "record", "stop")
"""Indistinguishable from form controls, which are drawn as such."""


class Supplies:
    def __init__(self, work: Path, split: str) -> None:
        self.icons, self.colour_icons = corpus.load(work), corpus.load_colour_icons(work)
        self.photos = [patch for screen in load_screens(work / "real-train") for patch in _photographs(screen.pixels)]
        self.rows_of: dict[str, list[int]] = {}
        for row in self.icons.rows(split):
            self.rows_of.setdefault(self.icons.concepts[self.icons.concept[row]], []).append(row)
        drawable = [
            name for name in self.rows_of if name not in NOT_DRAWN and not name.startswith(("letter", "number"))
        ]
        named = [name for name in drawable if name in vocabulary()]
        self.pools = (COMMONEST, [name for name in named if vocabulary()[name].class_], named, drawable)
        self.words = sorted({word for concept in self.icons.concepts for word in concept.split() if len(word) > 1})
        usable = [(name, file) for name, file in _faces("en") if name.startswith(INTERFACE_FONTS)]
        plain = [file for name, file in usable if not any(style in name for style in RARE_STYLES)]
        self.fonts = [file for _, file in usable] + 8 * plain
        self.scripts = [(letters, files) for tag, letters in SCRIPTS.items() if (files := [f for _, f in _faces(tag)])]

    def concept(self, chance: Random) -> str:
        return chance.choice(chance.choices(self.pools, (22, 33, 35, 10))[0])

    def coverage(self, concept: str, chance: Random) -> Image.Image:
        return Image.fromarray(self.icons.coverage[chance.choice(self.rows_of[concept])])

    def colour_icon(self, chance: Random) -> Image.Image:
        return Image.fromarray(self.colour_icons[chance.randrange(len(self.colour_icons))])

    def thumbnail(self, width_px: int, height_px: int, chance: Random) -> Image.Image:
        """Of a real photograph, where real screens were given."""
        if self.photos and chance.random() < 0.8:
            return Image.fromarray(chance.choice(self.photos)).resize((width_px, height_px), Image.Resampling.BILINEAR)
        return photo(width_px, height_px, chance)

    def phrase(self, chance: Random, most_words: int = 2) -> str:
        roll = chance.random()
        if roll < 0.13:
            return chance.choice(SHORT_WORDS.split())
        if roll < 0.27:
            number = chance.randrange(10 ** chance.randint(1, 3))
            return chance.choice(("{}", "{}", "{}", "{}%", "${}", "{}:30", "4.{}", "{}.", "#{}", "({})", "{}k")).format(
                number
            )
        text = " ".join(chance.choices(self.words, k=chance.randint(1, most_words)))
        text += chance.choices(("", "…", ":", "?", "!", "."), (30, 2, 1, 1, 1, 2))[0]
        return chance.choices((text.capitalize(), text.title(), text.upper(), text), (5, 2, 1, 2))[0]


def _faces(language: str) -> list[list[str]]:
    """The name and file of each installed font that covers the language."""
    command = ["fc-list", "-f", "%{fullname}\t%{file}\n", f":lang={language}"]
    return sorted(line.split("\t") for line in subprocess.check_output(command, text=True).splitlines())


def _photographs(pixels: Pixels) -> Iterator[Pixels]:
    """Squares in which no one brightness dominates, as an interface's flat surfaces would."""
    for side in (160, 280):
        left = (pixels.shape[1] - side) // 2
        for top in range(40, len(pixels) - side, side // 2):
            patch = pixels[top : top + side, left : left + side]
            brightness = patch[::4, ::4, 1].ravel() // 8
            if np.bincount(brightness).max() < 0.14 * len(brightness):
                yield patch


@cache
def font(file: str, size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size_px, layout_engine=ImageFont.Layout.BASIC)


def vivid(chance: Random) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(chance.random(), chance.uniform(0.35, 1), chance.uniform(0.45, 1))
    return int(red * 255), int(green * 255), int(blue * 255)


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (int(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def surface(chance: Random) -> Colour:
    roll = chance.random()
    if roll < 0.15:
        return vivid(chance)
    grey = chance.choice((255, 255, chance.randint(205, 252))) if roll < 0.75 else chance.randint(0, 80)
    return mixed((grey, grey, grey), vivid(chance), chance.choice((0, 0, 0.08)))


def ink_on(backdrop: Colour, chance: Random) -> Colour:
    """Mostly strong, and at times as faint as a disabled control."""
    light = 0.3 * backdrop[0] + 0.59 * backdrop[1] + 0.11 * backdrop[2] > 160
    strongest = (0, 0, 0) if light else (255, 255, 255)
    if chance.random() < 0.15:
        strongest = mixed(vivid(chance), strongest, 0.2 if light else 0.45)
    return mixed(backdrop, strongest, chance.uniform(0.22, 0.5) if chance.random() < 0.15 else chance.uniform(0.6, 1))


def photo(width_px: int, height_px: int, chance: Random) -> Image.Image:
    """Clouds of colour with blobs and streaks in them: no subject, but a photograph's clutter."""
    rng = np.random.default_rng(chance.getrandbits(32))
    picture = Image.new("RGB", (width_px, height_px), mixed(vivid(chance), (90, 90, 90), chance.random()))
    draw, base = ImageDraw.Draw(picture), vivid(chance)
    for _ in range(min(8 + width_px * height_px // 300, 90)):
        centre, reach = rng.random(2) * picture.size, 3 * 20 ** chance.random()
        corners = (centre + rng.normal(0, reach, (chance.randint(3, 7), 2))).ravel().tolist()
        draw.polygon(corners, mixed(base, surface(chance), chance.random()))
    cloud = Image.fromarray(rng.integers(0, 256, (4, 4, 3), np.uint8)).resize(picture.size, Image.Resampling.BICUBIC)
    return Image.blend(picture.filter(ImageFilter.BoxBlur(chance.choice((0.3, 0.6, 1, 3)))), cloud, chance.random() / 2)
