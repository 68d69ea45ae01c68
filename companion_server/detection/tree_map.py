"""Turns layers into the detector's second input, which it paints over the picture (Zang et al., section 4.3)."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from companion_server.core.geometry import Box
from companion_server.core.scene import LayerKind
from companion_server.text.layer_names import split_name

STRIDE = 4
WORDS_PER_LAYER = 5
LARGEST_PAINTED_PX = 96
NO_WORD, UNKNOWN_WORD = 0, 1


def is_painted(kind: LayerKind, box_px: Box) -> bool:
    """The paper paints leaves. In design files an icon is as often a group, so size decides here."""
    return kind == "text" or box_px.long_side <= LARGEST_PAINTED_PX


def word_ids(kind: LayerKind, name: str, known: Mapping[str, int]) -> list[int]:
    """A text layer is named after what it says, which would mislead: only its kind is given."""
    words = [f"<{kind}>", *(split_name(name)[1 - WORDS_PER_LAYER :] if kind != "text" else ())]
    ids = [known.get(word, UNKNOWN_WORD) for word in words]
    return ids + [NO_WORD] * (WORDS_PER_LAYER - len(ids))


def corner_cells(boxes_px: Sequence[Box] | NDArray[np.float32], width_px: int, height_px: int) -> NDArray[np.int64]:
    """Each box's four corners, as positions in a flattened feature map with one spare row and column."""
    boxes = np.asarray(boxes_px, np.float32).reshape(-1, 4) / STRIDE
    columns, rows = width_px // STRIDE, height_px // STRIDE
    start = np.floor(boxes[:, :2] + 0.3)
    end = np.maximum(np.ceil(boxes[:, :2] + boxes[:, 2:] - 0.3), start + 1)
    (left, top), (right, bottom) = (np.clip(edge, 0, (columns, rows)).astype(np.int64).T for edge in (start, end))
    return np.stack([y * (columns + 1) + x for y in (top, bottom) for x in (left, right)], axis=1)
