"""Saves the page that is open in Chromium as a design: a picture, a layer tree, and what the DOM says of its icons."""

import base64
import io
import json
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageChops
from playwright.sync_api import Page

from model_export.pages.labelling import PageLabeller

FLAGS = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-lcd-text")
AT_REST = """*, ::before, ::after { transition: none !important; animation-duration: 0s !important }
    .preloader, .pace { display: none !important }"""
SHARP = 4
"""The scale of the two further pictures, with and without the icons, from which faults are planted."""
_READ_PAGE = Path(__file__).with_name("read_page.js").read_text(encoding="utf-8").strip().removesuffix(";")

Labels = dict[str, Any]


def save_page(page: Page, stem: Path, product: str, *, names_layers: bool) -> Labels:
    """Changes the page's DOM, so load it afresh before going on."""
    scale, read = page.evaluate("devicePixelRatio"), page.evaluate(_READ_PAGE)
    pictures = {".png": _shot(page, scale), ".sharp.png": _shot(page, SHARP)}
    page.evaluate("showIcons(false)")
    pictures |= {".bare.png": _shot(page, scale), ".sharp-bare.png": _shot(page, SHARP)}
    page.evaluate("showIcons(true)")
    shown, bare = (Image.open(io.BytesIO(pictures[kind])).convert("RGB") for kind in (".png", ".bare.png"))
    labeller = PageLabeller(np.asarray(ImageChops.difference(shown, bare).convert("L")) > 12, scale, names_layers)
    [frame] = labeller.layers(read["root"])
    labels = {
        "template": product,
        "file": f"{stem.name}.png",
        "tree": f"{stem.name}.json",
        "scale": scale,
        "named_layers": names_layers,
        "icons": labeller.icons,
        "texts": labeller.texts,
        "ignore": [labeller.fractions(edges) for edges in read["unlabelled"]],
    }
    tree = {"document": frame | {"name": stem.name, "clipsContent": True}}
    for suffix, content in (pictures | {".json": json.dumps(tree).encode()}).items():
        stem.with_name(stem.name + suffix).write_bytes(content)
    rows = [*(row for row in saved_pages(stem.parent) if row["file"] != labels["file"]), labels]
    stem.with_name("labels.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    return labels


def saved_pages(folder: Path) -> list[Labels]:
    path = folder / "labels.jsonl"
    return [*map(json.loads, path.read_bytes().splitlines())] if path.exists() else []


def _shot(page: Page, scale: float) -> bytes:
    """Playwright's own screenshot has only the page's scale."""
    window = page.evaluate("({x: scrollX, y: scrollY, width: innerWidth, height: innerHeight})")
    request = {"clip": window | {"scale": scale}, "optimizeForSpeed": True}
    return base64.b64decode(page.context.new_cdp_session(page).send("Page.captureScreenshot", request)["data"])
