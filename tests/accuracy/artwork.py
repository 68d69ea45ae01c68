"""Icons from the installed sets, as design tools export them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZipFile

from lucide import lucide_icon
from lxml import etree

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
SUBJECTS = CASES["subjects"]
FAMILIES = ("lucide", "tabler", "heroicons")
GRID_PX = 24


@dataclass(frozen=True)
class Glyph:
    family: str
    subject: str
    """One of SUBJECTS, or the family's own name for a drawing."""
    style: str = "outline"
    size_px: float = GRID_PX
    weight: float = 1
    """Times the family's stroke width."""
    drift_px: float = 0
    """Across its row or column."""
    opacity: float = 1

    def names(self):
        return [self.subject, *SUBJECTS[self.subject][len(FAMILIES) :]]

    def group(self, centre, colour, title=None):
        key = SUBJECTS[self.subject][FAMILIES.index(self.family)] if self.subject in SUBJECTS else self.subject
        root = etree.fromstring(_source(self.family, self.style, key).replace("currentColor", colour))
        paint = {name: value for name, value in root.attrib.items() if name.startswith(("fill", "stroke"))}
        if "stroke-width" in paint:
            paint["stroke-width"] = float(paint["stroke-width"]) * self.weight
        left, top = (middle - self.size_px / 2 for middle in centre)
        attributes = paint | {"transform": f"translate({left} {top}) scale({self.size_px / GRID_PX})"}
        if self.opacity < 1:
            attributes["opacity"] = self.opacity
        opening = " ".join(f'{name}="{value}"' for name, value in attributes.items())
        shapes = "".join(etree.tostring(shape, encoding="unicode") for shape in root)
        return f"<g {opening}>{f'<title>{escape(title)}</title>' if title else ''}{shapes}</g>"

    def svg(self):
        return document(GRID_PX, GRID_PX, self.group((GRID_PX / 2, GRID_PX / 2), "#000"))


def document(width, height, body):
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Liberation Sans">{body}</svg>'


@cache
def _source(family, style, key):
    if family == "lucide":
        return lucide_icon(key)
    return _archive({"tabler": "tablericons"}.get(family, family)).read(f"{style}/{key}.svg").decode()


@cache
def _archive(package):
    return ZipFile(files(package) / f"{package}.zip")
