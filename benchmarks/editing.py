"""The first answer for a design, and the answer after one of its icons has changed."""

import io
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import msgspec
import numpy as np
import resvg_py
from lxml import etree
from PIL import Image

from benchmarks import asking
from benchmarks.inputs import PHONE_ICON
from benchmarks.measuring import REST_S, Cost, cost_of, first_and_whole, median_of
from companion_server.client import Client
from companion_server.core.png import png_of
from companion_server.protocol.replies import Checked
from companion_server.protocol.requests import Check
from companion_server.rating.catalogue import installed_icons
from companion_server.results.review import Review
from companion_server.store.settings import Settings

OTHER_ICON = "anchor"

Edit = Callable[[bytes, Review], bytes]
"""From a design's SVG or PNG and its review, to the same after an edit."""


def first_whole_and_edited(settings: Settings, checks: Sequence[Check], edit: Edit) -> list[Cost]:
    """Each first answer comes from a companion that remembers nothing, and each edit after it has let the design go."""
    rounds = []
    for check in checks:
        time.sleep(REST_S)
        with Client(settings) as client:
            first, whole = first_and_whole(partial(asking.first_answer_at, client, check))
            ask, (design,) = asking.over(client), check.designs
            edited = msgspec.structs.replace(design, data=edit(design.data, review_of(ask, check)))
            time.sleep(REST_S)
            rounds.append((first, whole, cost_of(partial(ask, Check(designs=[edited])))))
    return [*map(median_of, zip(*rounds, strict=True))]


def review_of(ask: asking.Ask, check: Check) -> Review:
    return cast(Review, cast(Checked, ask(check)).designs[0].review)


def with_icon_moved(svg: bytes, _: Review) -> bytes:
    root = etree.fromstring(svg)
    (icon,) = root.iterfind(f".//*[@id='{PHONE_ICON}']")
    icon.set("transform", f"translate(-3.5 1) {icon.get('transform')}")
    return etree.tostring(root)


def with_icon_swapped(png: bytes, review: Review) -> bytes:
    """The middle icon gives way to one of the reference icons, in black or white."""
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    x, y, width, height = map(int, review.icons[len(review.icons) // 2].box.grown(2).rounded(0))
    backdrop = image.crop((x, y, x + 1, y + 1)).resize((width, height))
    side = min(width, height)
    svg = next(entry for entry in installed_icons() if entry.name == OTHER_ICON).svg()
    other = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, width=side, height=side)))
    backdrop.paste(
        "black" if np.asarray(backdrop.convert("L")).mean() > 128 else "white",
        mask=other.getchannel("A"),
        box=(0, 0, side, side),
    )
    image.paste(backdrop, (x, y))
    return png_of(image)
