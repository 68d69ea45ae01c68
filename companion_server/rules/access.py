"""Rules for whether everyone can hit and identify a control."""

from collections.abc import Iterator
from math import dist

from companion_server.core.boxes import Boxes
from companion_server.core.geometry import Box
from companion_server.layout.records import PlacedIcon
from companion_server.layout.wrappers import with_wrappers
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.wording import listed
from companion_server.text.phrasing import counted
from companion_server.text.placeholders import is_exporters_text

LEAST_TARGET_PX = 24
"""The smallest target of WCAG 2.2, 2.5.8."""
SURE_OF_ICON = 0.55
INK_OFF_CENTRE_PX = 1
"""Without a button to measure, the ink stands in for its middle."""


@rule(
    "missing-tooltip",
    "Missing tooltip",
    "warning",
    "An icon-only control has no tooltip, title or annotation; on a phone, no accessible name. Fill tooltips mends it.",
    chore=True,
)
def missing_tooltip(design: Design) -> Iterator[Fault]:
    controls = (icon for icon in design.icons if icon.role == "control")
    # One drawn tooltip stands for all the copies of a control, as in the rows of a table.
    drawn = {(icon.screen, icon.drawing_id) for icon in design.icons if icon.tooltips}
    bare = [icon for icon in controls if (icon.screen, icon.drawing_id) not in drawn and not _has_title(icon)]
    for touch, lack, remedy in (
        (False, "a tooltip", "Add the suggested text"),
        (True, "an accessible name", "Touch screens show no tooltips, but screen readers need the suggested text"),
    ):
        if icons := [icon for icon in bare if icon.touch == touch]:
            yield Fault(f"{counted(len(icons), 'icon-only control')} without {lack}: {listed(icons)}. {remedy}.", icons)


@rule(
    "crowded-target",
    "Crowded target",
    "warning",
    "A button is under 24 px, and a 24 px circle on its centre meets another icon's or text's button (WCAG 2.5.8). "
    "Enlarge the buttons, or space them.",
)
def crowded_target(design: Design) -> Iterator[Fault]:
    density = design.layout.density
    least = LEAST_TARGET_PX * density
    icons = [icon for icon in design.icons if icon.role == "control" and icon.confidence >= SURE_OF_ICON]
    targets = [*map(_shown_target, icons), *(control.box for control in design.layout.controls)]
    index = Boxes(targets)
    crowded: dict[bool, dict[PlacedIcon, float]] = {True: {}, False: {}}
    for row, icon in enumerate(icons):
        if not (icon.target or icon.name) or (target := icon.target or icon.box).short_side >= least - 0.01:
            continue
        room = least if icon.target else least - INK_OFF_CENTRE_PX * density
        for near in index.near(target, least):
            is_rival = near != row and (_are_two_controls(icon, icons[near]) if near < len(icons) else icon.target)
            if is_rival and _is_too_close(target, targets[near], room):
                known = design.layout.scene.density is not None and icon.target is not None
                crowded[known][icon] = dist(target.centre, targets[near].centre) / density
                break
    for known, apart_px in crowded.items():
        if apart_px:
            message = _crowding_message([*apart_px], min(apart_px.values()), density, known=known)
            yield Fault(message, [*apart_px], doubtful=not known)


def _has_title(icon: PlacedIcon) -> bool:
    return icon.layer is not None and any(
        (outer.title and not is_exporters_text(outer.title)) or outer.hover_target
        for outer in with_wrappers(icon.layer)
    )


def _shown_target(icon: PlacedIcon) -> Box:
    """The icon's button as people see it. An unpainted frame's padding is room between it and the next."""
    frames = [outer for outer in icon.layer.ancestors() if outer.box.rounded() == icon.target] if icon.layer else []
    return icon.target if icon.target and (not frames or any(frame.painted for frame in frames)) else icon.box


def _are_two_controls(one: PlacedIcon, other: PlacedIcon) -> bool:
    """The stars of a rating are one control, and so is an icon with its caret, unless each has a button."""
    has_caret = "chevron down" in (one.drawing, other.drawing) and not (one.target and other.target)
    return not (
        has_caret or (one.drawing == other.drawing == "star") or (one.function and one.function == other.function)
    )


def _is_too_close(small: Box, other: Box, least: float) -> bool:
    if other.holds(*small.centre) or small.holds(*other.centre):
        return False
    if other.short_side < least - 0.01 and dist(small.centre, other.centre) < least - 0.5:
        return True
    return other.gap(Box(*small.centre, 0, 0)) < least / 2 - 0.5


def _crowding_message(icons: list[PlacedIcon], apart_px: float, density: float, *, known: bool) -> str:
    if known:
        side_px = min(icon.target.short_side for icon in icons if icon.target) / density
        measured = f"The button for {listed(icons)} is only {side_px:.0f} px across, with another close beside it"
        return f"{measured}. WCAG 2.5.8 asks for 24 px, or for that much room around it: enlarge or space them."
    measured = f"The icons for {listed(icons)} are about {apart_px:.0f} px apart, centre to centre"
    return f"{measured}. If each is a button, WCAG 2.5.8 asks for 24 px: space them out."
