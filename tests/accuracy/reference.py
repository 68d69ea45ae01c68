"""What the shipped models give for a few fixed inputs, as `reference.json` holds it."""

import io
import json
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image

from accuracy import command
from companion_server.core.geometry import Box
from companion_server.detection import shipped
from companion_server.detection.detector import detect_in
from companion_server.detection.tree_map import word_ids
from companion_server.vision.encoder import encode
from companion_server.vision.ink import inks_of
from tests.accuracy.artwork import GRID_PX, Glyph
from tests.accuracy.layouts import LIGHT, grid

FILE = Path(__file__).with_name("reference.json")
GLYPHS = (
    Glyph("lucide", "search"),
    Glyph("lucide", "delete"),
    Glyph("tabler", "settings"),
    Glyph("tabler", "print"),
    Glyph("heroicons", "home", "solid"),
    Glyph("heroicons", "share"),
)
CLEAR_HEAT = 0.3
"""Fainter peaks come and go with rounding."""

TOLERANCES = {"meaning": 0.005, "look": 0.005, "boxes": 0.25, "heat": 0.01, "classes": 0.01, "scores": 0.05}
"""By the last word of an output's name. The networks run in float32, where processors differ by far less."""


def outputs():
    """By name, each with a row for each of GLYPHS. No input holds text, so fonts play no part."""
    codes = encode(inks_of([_pixels(glyph.svg(), zoom=3) for glyph in GLYPHS]))
    found = {"encoder meaning": codes.meaning, "encoder look": codes.look}

    svg, _, centres = grid(GLYPHS, LIGHT)
    boxes = [Box(x, y, 0, 0).grown(GRID_PX / 2) for x, y in centres]
    words = [word_ids("group", glyph.subject, shipped.known_words()) for glyph in GLYPHS]
    for name, tree in ("detector", ([], [])), ("detector with layers", (boxes, words)):
        clear = (one for one in detect_in(_pixels(svg), *tree) if one.heat >= CLEAR_HEAT)
        icons = sorted(clear, key=lambda one: one.box.x)
        found[f"{name} boxes"] = [one.box for one in icons]
        found[f"{name} heat"] = [[one.heat] for one in icons]
        found[f"{name} classes"] = [one.classes for one in icons]

    ratings = command.rate([(glyph.svg(), glyph.subject) for glyph in GLYPHS])
    found["rater scores"] = [(rating["semantics"], rating["familiarity"]) for rating in ratings]
    return {name: np.array(rows, float) for name, rows in found.items()}


def read():
    return json.loads(FILE.read_text(encoding="utf-8"))


def write():
    lines = (f'"{name}": {json.dumps(rows.round(4).tolist())}' for name, rows in outputs().items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def _pixels(svg, zoom=1):
    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, background="white", skip_system_fonts=True))
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
