"""Text that is drawn more than once, a pixel apart, to look embossed or to cast a shadow."""

from collections.abc import Iterable

from companion_server.core.scene import Layer

COPY_IOU = 0.45


def copies_of(text: Layer, near: Iterable[Layer]) -> list[Layer]:
    """The text with its shadow copies among the layers near it, in their order."""
    return [one for one in near if one.text == text.text and one.box.iou(text.box) > COPY_IOU] or [text]
