"""Reads and renders icons of the pinned `@iconify/json` package."""

import io
import json
import math
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import resvg_py
from lxml import etree
from numpy.typing import NDArray
from PIL import Image

from model_export.npm import unpacked

VERSION = "2.2.562"
_DEFAULT_FRAME = {"left": 0, "top": 0, "width": 16, "height": 16}


@dataclass(frozen=True)
class Drawing:
    icon_set: str
    full_name: str
    name: str
    """Without the style that its set declares, such as `-24-regular`."""
    svg: str
    is_square: bool


def families() -> dict[str, dict[str, list[str]]]:
    """Split, to family, to its sets."""
    return tomllib.loads(Path(__file__).with_name("sets.toml").read_text(encoding="utf-8"))


def fetch(work: Path) -> Path:
    """The folder of icon sets, downloaded on first use."""
    return unpacked(f"@iconify/json@{VERSION}", work / f"iconify-{VERSION}") / "json"


def titles(folder: Path) -> dict[str, str]:
    """What each set calls itself, by its prefix."""
    collections = json.loads((folder.parent / "collections.json").read_bytes())
    return {prefix: about["name"] for prefix, about in collections.items()}


def drawings(folder: Path, icon_set: str) -> Iterator[Drawing]:
    data = json.loads((folder / f"{icon_set}.json").read_bytes())
    suffixes, prefixes = (sorted(data.get(key, ()), key=len, reverse=True) for key in ("suffixes", "prefixes"))
    for full_name, icon in data["icons"].items():
        name = next((full_name[: -len(style) - 1] for style in suffixes if full_name.endswith(f"-{style}")), full_name)
        name = next((name.removeprefix(f"{style}-") for style in prefixes if name.startswith(f"{style}-")), name)
        frame = {key: icon.get(key, data.get(key, default)) for key, default in _DEFAULT_FRAME.items()}
        view_box = " ".join(map(str, frame.values()))
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">{icon["body"]}</svg>'
        yield Drawing(icon_set, full_name, name, _at_rest(svg), frame["width"] == frame["height"])


def _at_rest(svg: str) -> str:
    """An animated icon as it is once it has drawn itself. Loops stay at their start."""
    if 'fill="freeze"' not in svg:
        return svg
    root = etree.fromstring(svg)
    for step in sorted(root.iter("{*}animate", "{*}set"), key=_start_s):
        if step.get("fill") == "freeze" and (shape := step.getparent()) is not None:
            shape.set(step.get("attributeName", ""), step.get("to") or step.get("values", "").rpartition(";")[2])
    return etree.tostring(root, encoding="unicode")


def _start_s(step: etree._Element) -> float:
    """A step that waits for another counts as the last."""
    begin = re.fullmatch(r"([\d.]+)s?", step.get("begin", "0"))
    return float(begin[1]) if begin else math.inf


def render(svg: str, side_px: int) -> NDArray[np.uint8]:
    """The drawing as RGBA, centred in a square."""
    square = svg.replace(
        "<svg ", f'<svg width="{side_px}" height="{side_px}" xmlns:xlink="http://www.w3.org/1999/xlink" ', 1
    )
    png = resvg_py.svg_to_bytes(svg_string=square, skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))
