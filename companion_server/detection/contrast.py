"""Measures an icon's contrast as WCAG defines it."""

import numpy as np

from companion_server.scene import Pixels
from companion_server.vision.ink import backdrop_of

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)


def contrast_of(close_up: Pixels) -> float:
    """Of the strongest ink against the backdrop, since the edges of a stroke are always paler than its colour."""
    luminance = _LINEAR[close_up].reshape(-1, 3) @ _LUMINANCE + 0.05
    backdrop = float(_LINEAR[backdrop_of(close_up)] @ _LUMINANCE) + 0.05
    stray = len(luminance) // 200
    darkest, lightest = np.partition(luminance, (stray, -1 - stray))[[stray, -1 - stray]].tolist()
    return max(backdrop / darkest, lightest / backdrop)
