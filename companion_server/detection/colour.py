"""What an icon's colours say: its contrast as WCAG defines it, and whether it is a glyph or a picture."""

import numpy as np

from companion_server.core.scene import Pixels
from companion_server.vision.ink import backdrop_of

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)


def contrast_of(close_up: Pixels) -> float:
    """The contrast of the strongest ink against the backdrop. A stroke's edges are always paler than its colour."""
    luminance = _LINEAR[close_up].reshape(-1, 3) @ _LUMINANCE + 0.05
    backdrop = float(_LINEAR[backdrop_of(close_up)] @ _LUMINANCE) + 0.05
    stray = len(luminance) // 200
    darkest, lightest = np.partition(luminance, (stray, -1 - stray))[[stray, -1 - stray]].tolist()
    return max(backdrop / darkest, lightest / backdrop)


def is_shaded(close_up: Pixels) -> bool:
    """A flat glyph spreads over three or four colours, edges included; an app's icon or a photo over many."""
    colours = (close_up >> 4).reshape(-1, 3) @ np.array([256, 16, 1])
    return bool((np.bincount(colours) > 0.015 * len(colours)).sum() >= 10)
