"""Takes icons from Debian's packages, which are not installed, and lays each theme out as a toolbox."""

import io
import json
import re
import subprocess
import tomllib
import zipfile
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import Any

import msgspec
import resvg_py
from PIL import Image

COLUMNS, PITCH_PX = 16, 44
PAPER = "#f0f0f0"
_EDITORS_OWN = re.compile(r'\s(?:sodipodi|inkscape):[\w-]+="[^"]*"')
"""Attributes that draw nothing. Some icons do not declare their namespace, and resvg then refuses them."""


class Theme(msgspec.Struct):
    package: str
    file: str
    """Where an icon lies in the package, or in its `archive`, with {} for the icon's own name."""
    size_px: int
    archive: str = ""


class Catalogue(msgspec.Struct):
    themes: dict[str, Theme]
    names: dict[str, str]
    """Icons' own names, separated by spaces, to the acceptable names that they share, separated by commas."""


def gather(downloads: Path, out: Path) -> Iterator[str]:
    """Yields a line for each theme."""
    listed = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
    catalogue = msgspec.convert(listed, Catalogue)
    names = {stem: accepted.split(", ") for stems, accepted in catalogue.names.items() for stem in stems.split()}
    rows = []
    for name, theme in catalogue.themes.items():
        folder = _unpacked(theme.package, downloads)
        root = zipfile.Path(folder / theme.archive) if theme.archive else folder
        files = {stem: file for stem in names if (file := root / theme.file.format(stem)).exists()}
        icons = {stem: _drawn(file.read_bytes(), theme) for stem, file in files.items()}
        rows.append({"file": f"{name}.png", "icons": _save(icons, names, out, name)})
        yield f"{name}: {len(icons)} icons"
    (out / "labels.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")


def _unpacked(package: str, downloads: Path) -> Path:
    folder = downloads / package
    if not folder.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=downloads, check=True)
        subprocess.run(["dpkg-deb", "--extract", max(downloads.glob(f"{package}_*.deb")), folder], check=True)
    return folder


def _drawn(data: bytes, theme: Theme) -> Image.Image:
    if theme.file.endswith(".svg"):
        svg, side = _EDITORS_OWN.sub("", data.decode()), theme.size_px
        data = bytes(resvg_py.svg_to_bytes(svg_string=svg, width=side, height=side, dpi=96, skip_system_fonts=True))
    return Image.open(io.BytesIO(data)).convert("RGBA")


def _save(icons: dict[str, Image.Image], names: dict[str, list[str]], out: Path, theme: str) -> list[dict[str, Any]]:
    """Writes the toolbox and each icon alone, and returns their labels."""
    sheet = Image.new("RGB", ((COLUMNS + 1) * PITCH_PX, (ceil(len(icons) / COLUMNS) + 1) * PITCH_PX), PAPER)
    (out / theme).mkdir(parents=True, exist_ok=True)
    labels = []
    for place, (stem, icon) in enumerate(icons.items()):
        if (ink := icon.getbbox()) is None:
            continue
        row, column = divmod(place, COLUMNS)
        corner = ((column + 1) * PITCH_PX - icon.width // 2, (row + 1) * PITCH_PX - icon.height // 2)
        sheet.paste(icon, corner, icon)
        icon.save(out / theme / f"{stem}.png")
        box = [round((edge + at) / side, 5) for edge, at, side in zip(ink, corner * 2, sheet.size * 2, strict=True)]
        labels.append({"box": box, "names": names[stem], "icon": f"{theme}/{stem}.png"})
    sheet.save(out / f"{theme}.png")
    return labels
