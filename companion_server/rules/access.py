"""Rules for whether everyone can see, hit and identify a control."""

from collections import defaultdict
from collections.abc import Iterator
from math import dist, floor

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.layout.wrappers import with_wrappers
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.wording import listed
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


@rule(
    "missing-tooltip",
    "Missing tooltip",
    "warning",
    "An icon-only control has no tooltip, title or annotation; on a phone, no accessible name. Fill tooltips mends it.",
    chore=True,
)
def missing_tooltip(design: Design) -> Iterator[Fault]:
    controls = (icon for icon in design.icons if icon.role == "control")
    bare = [icon for icon in controls if not (icon.tooltips or _has_title(icon))]
    for touch, lack, remedy in (
        (False, "a tooltip", "Add the suggested text"),
        (True, "an accessible name", "Touch screens show no tooltips, but screen readers need the suggested text"),
    ):
        if icons := [icon for icon in bare if icon.touch == touch]:
            yield Fault(f"{counted(len(icons), 'icon-only control')} without {lack}: {listed(icons)}. {remedy}.", icons)


@rule(
    "low-contrast",
    "Low contrast",
    "warning",
    "An icon-only control's strongest ink is under 3:1 against its background (WCAG 1.4.11). Darken or lighten it.",
)
def low_contrast(design: Design) -> Iterator[Fault]:
    """An icon beside its label is exempt, as the label says the same. Icons in one colour share a finding."""
    faint: dict[tuple[str, float], list[PlacedIcon]] = defaultdict(list)
    for icon in design.icons:
        if icon.role == "control" and icon.name and icon.contrast is not None and icon.contrast < LEAST_CONTRAST:
            faint[_contrast_doubt(icon, design.layout), round(icon.contrast * 2)].append(icon)
    for (doubt, _), icons in faint.items():
        ratio = floor(min(icon.contrast or 1 for icon in icons) * 10) / 10
        remedy = doubt or "Use a colour that stands out more from the background."
        message = f"Contrast of {listed(icons)} is {ratio}:1, under the 3:1 of WCAG 1.4.11. {remedy}"
        yield Fault(message, icons, doubtful=bool(doubt))


@rule(
    "crowded-target",
    "Crowded target",
    "warning",
    "A button is under 24 px, and a 24 px circle on its centre meets another control (WCAG 2.5.8). "
    "Enlarge the buttons, or space them.",
)
def crowded_target(design: Design) -> Iterator[Fault]:
    density = design.layout.density
    least = LEAST_TARGET_PX * density
    icons = [icon for icon in design.icons if icon.role == "control" and icon.confidence >= SURE_OF_ICON]
    targets = [icon.target or icon.box for icon in icons]
    index = Boxes(targets)
    crowded: dict[bool, dict[PlacedIcon, float]] = {True: {}, False: {}}
    for row, (icon, target) in enumerate(zip(icons, targets, strict=True)):
        if target.short_side >= least - 0.01:
            continue
        for near in index.near(target, least):
            if near != row and _is_too_close(target, targets[near], least):
                known = design.layout.scene.density is not None and icon.target is not None
                crowded[known][icon] = dist(target.centre, targets[near].centre) / density
                break
    for known, apart_px in crowded.items():
        if apart_px:
            message = _crowding_message([*apart_px], min(apart_px.values()), density, known=known)
            yield Fault(message, [*apart_px], doubtful=not known)


def _has_title(icon: PlacedIcon) -> bool:
    return icon.layer is not None and any(outer.title or outer.hover_target for outer in with_wrappers(icon.layer))


def _contrast_doubt(icon: PlacedIcon, layout: Layout) -> str:
    """Why the failure may not be one; empty when it surely is."""
    layer = icon.layer
    own = [layer, *layer.ancestors()][:4] if layer else []
    named_disabled = "disabled" in hints_of(*own)
    faded = any(inner.opacity <= 0.6 for inner in layer.walk()) if layer else (icon.contrast or 1) < FADED_CONTRAST
    greyed_out = icon.drawing in _OFTEN_DISABLED and (icon.contrast or 1) < GREYED_OUT_CONTRAST
    if named_disabled or faded or greyed_out:
        return "It looks disabled, which is exempt; if it is not, strengthen its colour."
    if layer is None:
        return "Check its real colour, as this was measured on pixels alone."
    if icon.confidence < SURE_OF_ICON or icon.box.long_side > LARGEST_USUAL_CONTROL_PX * layout.density:
        return "If it is a control, strengthen its colour."
    return ""


def _is_too_close(small: Box, other: Box, least: float) -> bool:
    if other.holds(*small.centre) or small.holds(*other.centre):
        return False
    if other.short_side < least - 0.01 and dist(small.centre, other.centre) < least - 0.5:
        return True
    return other.gap(Box(*small.centre, 0, 0)) < least / 2 - 0.5


def _crowding_message(icons: list[PlacedIcon], apart_px: float, density: float, *, known: bool) -> str:
    if known:
        side_px = min(icon.target.short_side for icon in icons if icon.target) / density
        measured = f"The buttons for {listed(icons)} are {side_px:.0f} px and {apart_px:.0f} px apart, centre to centre"
        return f"{measured}. WCAG 2.5.8 asks for 24 px of either: enlarge or space them."
    measured = f"The icons for {listed(icons)} are about {apart_px:.0f} px apart, centre to centre"
    return f"{measured}. If each is a button, WCAG 2.5.8 asks for 24 px: space them out."
