"""The fonts that an SVG brings with it, and the icon fonts that it needs and lacks.

resvg takes fonts only as files, and no part of a design is written to disk, so embedded fonts are drawn as outlines.
"""

import io
import logging
import re
from collections.abc import Iterator
from functools import cached_property
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from companion_server.readers.svg.links import linked_bytes
from companion_server.readers.svg.sheets import FontFace
from companion_server.readers.svg.style import Style, families_of, font_size
from companion_server.readers.svg.units import length, numbers
from companion_server.rendering import renderer
from companion_server.text.icon_fonts import is_icon_family

PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")

_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_WEIGHTS = {"bold": "700", "bolder": "700", "lighter": "300"}
_PROBE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="96" height="48">'
    '<text font-size="24" dominant-baseline="text-before-edge" font-family="{}sans-serif">{}</text></svg>'
)


class Shaped(NamedTuple):
    """Words in an embedded font."""

    face: "Face"
    words: str
    glyphs: list[tuple[int, float, float]]
    """Each glyph with its place, in user units from the start of the baseline."""
    width: float
    style: Style

    def path(self, x: float, y: float) -> str:
        from fontTools.pens.svgPathPen import SVGPathPen
        from fontTools.pens.transformPen import TransformPen

        font, pen = self.face.font_for(self.style), SVGPathPen(None, lambda number: f"{number:.6g}")
        scale = font_size(self.style) / font.face.upem
        y += scale * _baseline(font, self.style.get("dominant-baseline", ""))
        for glyph, across, down in self.glyphs:
            font.draw_glyph_with_pen(glyph, TransformPen(pen, (scale, 0, 0, -scale, x + across, y + down)))
        return pen.getCommands()


class Face:
    def __init__(self, rule: FontFace, folder: Path | None) -> None:
        self._rule, self._folder = rule, folder

    @cached_property
    def _font(self) -> Any:
        """The font, or None when no link gives one with outlines."""
        contents = (linked_bytes(link, self._folder, _SUFFIXES) for link in self._rule.links)
        return next((font for data in contents if data and (font := _opened(data))), None)

    def font_for(self, style: Style) -> Any:
        self._font.set_variations({"wght": _weights(style)[0]})
        return self._font

    def has(self, character: str) -> bool:
        return bool(self._font and self._font.get_nominal_glyph(ord(character)))

    def distance_from(self, style: Style) -> tuple[bool, float]:
        weights, wanted = _weights(self._rule.descriptors), _weights(style)[0]
        return _is_slanted(self._rule.descriptors) != _is_slanted(style), max(weights[0] - wanted, wanted - weights[-1])

    def shaped(self, words: str, style: Style) -> Shaped:
        import uharfbuzz

        font, buffer, size = self.font_for(style), uharfbuzz.Buffer(), font_size(style)
        buffer.add_str(words)
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        scale, spacing = size / font.face.upem, length(style.get("letter-spacing"), size, size)
        glyphs, x = [], 0.0
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append((glyph.codepoint, x + place.x_offset * scale, -place.y_offset * scale))
            x += place.x_advance * scale + spacing
        return Shaped(self, words, glyphs, x, style)


class Fonts:
    def __init__(self, rules: list[FontFace], folder: Path | None) -> None:
        self._faces: dict[str, list[Face]] = {}
        self._installed: dict[str, bool] = {}
        for rule in reversed(rules):
            family = families_of(rule.descriptors)[0].lower()
            self._faces.setdefault(family, []).append(Face(rule, folder))

    def stretches(self, words: str, style: Style) -> Iterator[tuple[str, Shaped | None]]:
        """The words, cut where the font changes. Those that no embedded font has are not shaped."""
        faces = [
            face
            for family in (families_of(style) if self._faces else ())
            for face in sorted(self._faces.get(family.lower(), ()), key=lambda face: face.distance_from(style))
        ]
        if not faces:
            yield words, None
            return
        for face, letters in groupby(words, lambda letter: next((face for face in faces if face.has(letter)), None)):
            stretch = "".join(letters)
            yield stretch, face.shaped(stretch, style) if face else None

    def missing_icon_font(self, words: str, style: Style) -> str | None:
        """The font's name, where words that no embedded font has stand for icons, and it is not installed either."""
        families = families_of(style)
        if not (PRIVATE_USE.search(words) or is_icon_family(families[0])):
            return None
        wanted = list(filter(is_icon_family, families)) or families[:1]
        if any(family and self._is_installed(family, words) for family in wanted):
            return None
        return wanted[0] or "an unnamed font"

    def _is_installed(self, family: str, words: str) -> bool:
        """resvg does not list its fonts, so the words are drawn with and without asking for this one."""
        if family not in self._installed:
            probes = [_PROBE.format(escape(asked), escape(words[:8])) for asked in (f"'{family}', ", "")]
            asked, unasked = renderer.render(probes, family)
            self._installed[family] = asked.tobytes() != unasked.tobytes()
        return self._installed[family]


def _opened(data: bytes) -> Any:
    import uharfbuzz

    if data.startswith((b"wOFF", b"wOF2")):
        from fontTools.ttLib import TTFont

        logging.getLogger("fontTools").setLevel(logging.CRITICAL)
        try:
            packed, unpacked = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False), io.BytesIO()
            packed.flavor = None
            packed.save(unpacked, reorderTables=None)
        except Exception:  # The errors of fontTools, zlib and Brotli share no base class.
            return None
        data = unpacked.getvalue()
    face = uharfbuzz.Face(data)
    return uharfbuzz.Font(face) if {"glyf", "CFF ", "CFF2"}.intersection(face.table_tags) else None


def _baseline(font: Any, name: str) -> float:
    """How far the glyphs' own baseline lies below the named one, in the font's units."""
    above, below, _ = font.get_font_extents("ltr")
    return {
        "central": (above + below) / 2,
        "middle": font.face.upem / 4,
        "hanging": 0.8 * above,
        "text-before-edge": above,
        "text-after-edge": below,
        "ideographic": below,
    }.get(name, 0.0)


def _weights(style: Style) -> list[float]:
    weight = style.get("font-weight", "")
    return numbers(_WEIGHTS.get(weight, weight)) or [400.0]


def _is_slanted(style: Style) -> bool:
    return style.get("font-style", "normal") != "normal"
