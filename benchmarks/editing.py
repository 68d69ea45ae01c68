"""The first answer for a design, and the answer after one of its icons has changed."""

import io
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import msgspec
from lxml import etree
from PIL import Image, ImageOps

from benchmarks import asking
from benchmarks.inputs import PHONE_ICON
from benchmarks.measuring import REST_S, Cost, cost_of, median_of
from companion_server.core.png import png_of
from companion_server.protocol.replies import Checked
from companion_server.protocol.requests import Check
from companion_server.results.review import Review
from companion_server.store.settings import Settings

Edit = Callable[[bytes, Review], bytes]
"""From a design's SVG or PNG and its review, to the same after an edit."""


def first_and_edited(settings: Settings, checks: Sequence[Check], edit: Edit) -> tuple[Cost, Cost]:
    """Each first answer comes from a companion that remembers nothing, and each edit after it has let the design go."""
    firsts, edits = [], []
    for check in checks:
        time.sleep(REST_S)
        with asking.websocket(settings) as ask:
            firsts.append(cost_of(partial(ask, check)))
            (design,) = check.designs
            edited = msgspec.structs.replace(design, data=edit(design.data, review_of(ask, check)))
            time.sleep(REST_S)
            edits.append(cost_of(partial(ask, Check(designs=[edited]))))
    return median_of(firsts), median_of(edits)


def review_of(ask: asking.Ask, check: Check) -> Review:
    return cast(Review, cast(Checked, ask(check)).designs[0].review)


def with_icon_moved(svg: bytes, _: Review) -> bytes:
    root = etree.fromstring(svg)
    (icon,) = root.iterfind(f".//*[@id='{PHONE_ICON}']")
    icon.set("transform", f"translate(-3.5 1) {icon.get('transform')}")
    return etree.tostring(root)


def with_icon_swapped(png: bytes, review: Review) -> bytes:
    """The middle icon gives way to the first one upside down, a drawing that the companion has not seen."""
    image = Image.open(io.BytesIO(png))
    first, middle = (review.icons[row].box.grown(1).rounded(0) for row in (0, len(review.icons) // 2))
    other = ImageOps.flip(image.crop(first.edges)).resize((int(middle.width), int(middle.height)))
    image.paste(other, (int(middle.x), int(middle.y)))
    return png_of(image)
