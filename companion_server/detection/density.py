"""Works out how many scene units make a design pixel, as the detector knows icons at the size that people see them."""

from statistics import median

from companion_server.core.geometry import Box
from companion_server.core.scene import Layer, Scene
from companion_server.detection.detector import Candidate, detect, tiles_of, view_of

PHONE_WIDTH_PX = 375
PHONE_WIDTHS_PX = frozenset({320, 360, 375, 390, 393, 402, 412, 414, 428, 430, 440})
DESKTOP_WIDTH_PX = 1440
BODY_TEXT_PX = 14
USUAL_ICON_PX = 18
"""The ink of a 24 px icon."""
SMALLEST_ENLARGED_TEXT_PX, SMALLEST_ENLARGED_ICON_PX = 24, 34
LOWEST_USUAL_LINE_PX, TALLEST_SMALL_LINE_PX = 9, 18
LEAST_TEXTS, LEAST_ICONS = 4, 2
FURTHER_OFF = 4
SMALLEST_FAR_ENLARGED_PX = 600


def detect_at_own_density(scene: Scene, layers: list[Layer], page: Box) -> tuple[float, list[Candidate]]:
    """The density, and what is detected on the page at it. The text's size tells the density, or else the icons'."""
    text_sizes = sorted(layer.font_size for layer in layers if layer.kind == "text" and layer.font_size)
    if scene.density is None:
        density, found = _detect_at_best_density(scene, layers, page)
    else:
        density = scene.density * _enlargement_of_text([size / scene.density for size in text_sizes])
        found = detect(scene, layers, page, density)
    if text_sizes and text_sizes[0] / density < SMALLEST_ENLARGED_TEXT_PX:
        return density, found
    return _as_icons_say(scene, layers, page, density, found)


def _enlargement_of_text(sizes_px: list[float]) -> float:
    """How far text is enlarged, as in a design drawn at a device's pixels. A few headings alone do not tell."""
    small_px = sizes_px[len(sizes_px) // 4] if len(sizes_px) >= LEAST_TEXTS else BODY_TEXT_PX
    return round(2 * small_px / BODY_TEXT_PX) / 2 if small_px >= SMALLEST_ENLARGED_TEXT_PX else 1


def _as_icons_say(
    scene: Scene, layers: list[Layer], page: Box, density: float, found: list[Candidate]
) -> tuple[float, list[Candidate]]:
    """Where even the smaller icons are twice their usual size and there is no small text, the design is enlarged."""
    sides = _sure_sides(found)
    if len(sides) < LEAST_ICONS and page.long_side >= SMALLEST_FAR_ENLARGED_PX * density:
        # They may be too large to be seen at all. A look from further off costs a sixteenth as much.
        sides = _sure_sides(detect(scene, layers, page, FURTHER_OFF * density))
    if len(sides) < LEAST_ICONS or (side_px := sides[len(sides) // 4] / density) < SMALLEST_ENLARGED_ICON_PX:
        return density, found
    # On a page of features or a launcher the icons really are large, and the text, in pixels or outlines, shows it.
    if sum(height <= TALLEST_SMALL_LINE_PX for height in _line_heights_px(scene, page, density, found)) >= 2:
        return density, found
    density *= round(2 * side_px / USUAL_ICON_PX) / 2
    return density, detect(scene, layers, page, density)


def _sure_sides(found: list[Candidate]) -> list[float]:
    return sorted(candidate.box.long_side for candidate in found if candidate.heat > 0.5)


def _line_heights_px(scene: Scene, page: Box, density: float, found: list[Candidate]) -> list[float]:
    """The heights of what look like lines of text, at this density."""
    from companion_server.ocr.lines import Edges  # OpenCV is slow to import, and few designs come this far.

    lines = (
        line
        for view in filter(None, (view_of(scene.picture, tile.seen, density) for tile in tiles_of(page, density)))
        for line in Edges(view.pixels).lines([view.in_pixels(icon.box) for icon in found if view.shows(icon.box)])
    )
    return [line.height for line in lines if line.width >= 3 * line.height]


def _detect_at_best_density(scene: Scene, layers: list[Layer], page: Box) -> tuple[float, list[Candidate]]:
    """Tries the coarsest plausible density first, as it is cheapest, and stops where icons have their usual size."""
    tried: list[tuple[float, list[Candidate]]] = []
    for density in _plausible_densities(page):
        found = detect(scene, layers, page, density)
        tried.append((density, found))
        sizes_px = [side / density for side in _sure_sides(found)]
        if len(sizes_px) >= LEAST_ICONS and median(sizes_px) >= 0.75 * USUAL_ICON_PX:
            break
        # Icon fonts are often set as small as the text, which then tells better than they do.
        heights_px = _line_heights_px(scene, page, density, found) if density >= 2 and sizes_px else []
        if len(heights_px) >= 2 * LEAST_TEXTS and median(heights_px) >= LOWEST_USUAL_LINE_PX:
            return density, found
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
    """The density for a picture exactly as wide as some phone's screen."""
    return next((density for density in (1, 1.5, 2, 3, 4) if width / density in PHONE_WIDTHS_PX), None)


def _evidence(density: float, found: list[Candidate]) -> float:
    """How well the detections suit the density: confident icons, counting less the further from the usual size."""
    ratios = ((candidate.box.long_side / density / USUAL_ICON_PX, candidate.heat) for candidate in found)
    return sum(heat * min(ratio**2, 1 / ratio) for ratio, heat in ratios if heat > 0.4)
