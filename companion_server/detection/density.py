"""Works out how many scene units make a design pixel, as the detector knows icons at the size that people see them."""

from statistics import median

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.detection.detector import Candidate, detect

PHONE_WIDTH_PX = 375
PHONE_WIDTHS_PX = frozenset({320, 360, 375, 390, 393, 402, 412, 414, 428, 430, 440})
DESKTOP_WIDTH_PX = 1440
BODY_TEXT_PX = 14
USUAL_ICON_PX = 18
"""The ink of a 24 px icon."""


def stated_density(scene: Scene, layers: list[Layer]) -> float | None:
    """What the source says, unless its text shows that it was drawn at a device's pixels, 1080 wide say."""
    if scene.density is None:
        return None
    sizes = [layer.font_size / scene.density for layer in layers if layer.kind == "text" and layer.font_size]
    small_text_px = sorted(sizes)[len(sizes) // 4] if len(sizes) >= 4 else BODY_TEXT_PX
    return scene.density * (round(2 * small_text_px / BODY_TEXT_PX) / 2 if small_text_px >= 24 else 1)


def detect_at_best_density(scene: Scene, layers: list[Layer], page: Box) -> tuple[float, list[Candidate]]:
    """Tries the coarsest plausible density first, as it is cheapest, and stops where icons have their usual size."""
    tried: list[tuple[float, list[Candidate]]] = []
    for density in _plausible_densities(page):
        found = detect(scene.picture, layers, page, density)
        tried.append((density, found))
        sizes_px = [candidate.box.long_side / density for candidate in found if candidate.heat > 0.5]
        if len(sizes_px) >= 2 and median(sizes_px) >= 0.75 * USUAL_ICON_PX:
            break
    return max(tried, key=lambda attempt: _evidence(*attempt))


def _plausible_densities(page: Box) -> list[float]:
    if 1.7 < page.height / page.width < 2.3 and (exact := _phone_density(page.width)):
        return [exact]
    upright = page.height > 1.3 * page.width
    # A wide picture may be a desktop, or phones side by side.
    coarsest = page.width / PHONE_WIDTH_PX if upright else max(page.width / DESKTOP_WIDTH_PX, min(page.height / 700, 2))
    densities = [min(coarsest, 4)]
    while densities[-1] > 1.25:
        densities.append(max(densities[-1] / 2, 1))
    return [1 if density <= 1.25 else round(density * 4) / 4 for density in densities]


def _phone_density(width: float) -> float | None:
    """For a picture exactly as wide as some phone's screen."""
    return next((density for density in (1, 1.5, 2, 3, 4) if width / density in PHONE_WIDTHS_PX), None)


def _evidence(density: float, found: list[Candidate]) -> float:
    """Confident icons, counting for less the further they are from the usual size."""
    ratios = ((candidate.box.long_side / density / USUAL_ICON_PX, candidate.heat) for candidate in found)
    return sum(heat * min(ratio**2, 1 / ratio) for ratio, heat in ratios if heat > 0.4)
