"""Rules for whether everyone can see, hit and identify a control."""

from collections import defaultdict
from collections.abc import Iterator
from math import dist, floor

from companion_server.analysis import Analysis
from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.core.scene import Layer
from companion_server.results.review import Finding, Icon
from companion_server.rules.subjects import judged, listed
from companion_server.store.team import Team
from companion_server.text.layer_names import split_name
from companion_server.text.phrasing import counted

LEAST_CONTRAST = 3.0
"""WCAG 2.2, 1.4.11."""
LEAST_TARGET_PX = 24
"""WCAG 2.2, 2.5.8."""
FADED_CONTRAST = 2.0
GREYED_OUT_CONTRAST = 2.5
SURE_OF_ICON = 0.55
LARGEST_USUAL_CONTROL_PX = 28
_OFTEN_DISABLED = frozenset({"back", "forward", "chevron right", "undo", "redo", "first", "last"})
_DISABLED_WORDS = frozenset({"disabled", "inactive", "insensitive", "unavailable"})


def missing_tooltip(analysis: Analysis, team: Team) -> Iterator[Finding]:
    drawn = {tooltip.icon for tooltip in analysis.review.tooltips}
    bare = {
        place: icon
        for place, icon in judged(analysis, "missing-tooltip").items()
        if icon.role == "control" and place not in drawn and not _has_title(icon, analysis.layers[place], analysis)
    }
    for touch, lack, remedy in (
        (False, "a tooltip", "Add the suggested text"),
        (True, "an accessible name", "Touch screens show no tooltips, but screen readers need the suggested text"),
    ):
        if places := [place for place, icon in bare.items() if icon.touch == touch]:
            names = listed(bare[place] for place in places)
            message = f"{counted(len(places), 'icon-only control')} without {lack}: {names}. {remedy}."
            yield Finding(rule="missing-tooltip", severity="warning", message=message, icons=places, chore=True)


def low_contrast(analysis: Analysis, team: Team) -> Iterator[Finding]:
    """An icon beside its label is exempt, as the label says the same. Icons in one colour share a finding."""
    faint: dict[tuple[str, float], list[int]] = defaultdict(list)
    for place, icon in judged(analysis, "low-contrast").items():
        if icon.role == "control" and icon.name and icon.contrast is not None and icon.contrast < LEAST_CONTRAST:
            faint[_contrast_doubt(icon, analysis.layers[place], analysis), round(icon.contrast * 2)].append(place)
    for (doubt, _), places in faint.items():
        icons = [analysis.review.icons[place] for place in places]
        ratio = floor(min(icon.contrast or 1 for icon in icons) * 10) / 10
        remedy = doubt or "Use a colour that stands out more from the background."
        message = f"Contrast of {listed(icons)} is {ratio}:1, under the 3:1 of WCAG 1.4.11. {remedy}"
        yield Finding(rule="low-contrast", severity="review" if doubt else "warning", message=message, icons=places)


def crowded_target(analysis: Analysis, team: Team) -> Iterator[Finding]:
    """A target under 24 px fails when a 24 px circle on its centre meets another target, or another such circle."""
    least = LEAST_TARGET_PX * analysis.density
    controls = {place: icon for place, icon in judged(analysis, "crowded-target").items() if icon.role == "control"}
    places = [place for place, icon in controls.items() if icon.confidence >= SURE_OF_ICON]
    targets = [controls[place].target or controls[place].box for place in places]
    index = Boxes(targets)
    crowded: dict[bool, dict[int, float]] = {True: {}, False: {}}
    for place, target in zip(places, targets, strict=True):
        if target.short_side >= least - 0.01:
            continue
        for near in index.near(target, least):
            if places[near] != place and _is_too_close(target, targets[near], least):
                known = analysis.scene.density is not None and controls[place].target is not None
                crowded[known][place] = dist(target.centre, targets[near].centre) / analysis.density
                break
    for known, apart_px in crowded.items():
        if apart_px:
            icons = [controls[place] for place in apart_px]
            message = _crowding_message(icons, min(apart_px.values()), analysis.density, known=known)
            yield Finding(
                rule="crowded-target", severity="warning" if known else "review", message=message, icons=[*apart_px]
            )


def _has_title(icon: Icon, layer: Layer | None, analysis: Analysis) -> bool:
    reach = 2 * (icon.target or icon.box).long_side + 24 * analysis.density
    own = (outer for outer in (layer, *layer.ancestors()) if outer.box.long_side <= reach) if layer else ()
    return any(outer.title or outer.hover_target for outer in own)


def _contrast_doubt(icon: Icon, layer: Layer | None, analysis: Analysis) -> str:
    """Why the failure may not be one; empty when it surely is."""
    own = [layer, *layer.ancestors()][:4] if layer else []
    named_disabled = any(_DISABLED_WORDS.intersection(split_name(f"{outer.name} {outer.component}")) for outer in own)
    faded = any(inner.opacity <= 0.6 for inner in layer.walk()) if layer else (icon.contrast or 1) < FADED_CONTRAST
    greyed_out = icon.drawing in _OFTEN_DISABLED and (icon.contrast or 1) < GREYED_OUT_CONTRAST
    if named_disabled or faded or greyed_out:
        return "It looks disabled, which is exempt; if it is not, strengthen its colour."
    if layer is None:
        return "Check its real colour, as this was measured on pixels alone."
    if icon.confidence < SURE_OF_ICON or icon.box.long_side > LARGEST_USUAL_CONTROL_PX * analysis.density:
        return "If it is a control, strengthen its colour."
    return ""


def _is_too_close(small: Box, other: Box, least: float) -> bool:
    if other.holds(*small.centre) or small.holds(*other.centre):
        return False
    if other.short_side < least - 0.01 and dist(small.centre, other.centre) < least - 0.5:
        return True
    return other.gap(Box(*small.centre, 0, 0)) < least / 2 - 0.5


def _crowding_message(icons: list[Icon], apart_px: float, density: float, *, known: bool) -> str:
    if known:
        side_px = min(icon.target.short_side for icon in icons if icon.target) / density
        measured = f"The buttons for {listed(icons)} are {side_px:.0f} px and {apart_px:.0f} px apart, centre to centre"
        return f"{measured}. WCAG 2.5.8 asks for 24 px of either: enlarge or space them."
    measured = f"The icons for {listed(icons)} are about {apart_px:.0f} px apart, centre to centre"
    return f"{measured}. If each is a button, WCAG 2.5.8 asks for 24 px: space them out."


RULES = (missing_tooltip, low_contrast, crowded_target)
