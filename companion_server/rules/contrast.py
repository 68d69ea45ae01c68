"""Icons that are too faint to see (WCAG 2.2, 1.4.11)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import median
from typing import Literal

from companion_server.detection.colour import contrast_of
from companion_server.layout.appearance import Colour
from companion_server.layout.dimming import dimmed_by_dialogs
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.meaning.words import words
from companion_server.results.ratings import in_tenths
from companion_server.rules.neighbours import SAME_COLOUR
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.wording import listed
from companion_server.tips.sighting import Sightings
from companion_server.wanted import OtherColour

LEAST_CONTRAST = 3.0
HARDLY_VISIBLE, NEARLY_ENOUGH = 2.0, 2.75
FAINTER = 0.6
"""The share of its neighbours' contrast below which an icon is fainter than they are."""
DISABLED_OPACITIES = (0.3, 0.6)
"""Design systems disable a control by fading its layer to something between these."""
FAINTEST_DISABLED = 1.5
"""Even a disabled control is meant to be seen."""
FEWEST_OTHERS_OF_A_BAR = 2
PERHAPS_A_CONTROL, SURELY_A_CONTROL = 0.7, 0.9
FULL_COLOUR_PIXELS = 1.6
"""A line that is thinner than this in a bitmap never reaches its colour, so it may pass in truth."""
LABEL_CLOSE_UP_PX = 240

STRENGTHEN = "Use a colour that stands out more from the background."
IF_ENABLED = "If it is not meant to be disabled, strengthen its colour."
IF_A_CONTROL = "If it is a control, strengthen its colour."
DISABLED = "Leave it."


@rule(
    "low-contrast",
    "Low contrast",
    "warning",
    "An icon-only control is under 3:1 against its background (WCAG 1.4.11), or a labelled icon is far fainter than "
    "its label and its neighbours. A disabled control passes. Darken or lighten it.",
)
def low_contrast(design: Design) -> Iterator[Fault]:
    if not (pale := [*filter(is_pale, design.icons)]):
        return
    sightings = Sightings(design.layout)
    remedies = {icon: remedy for icon in pale if (remedy := _remedy(icon, design.layout, sightings))}
    disabled = {icon for icon, remedy in remedies.items() if remedy == DISABLED}
    dimmed = dimmed_by_dialogs([icon for icon in remedies if icon not in disabled], design.layout)
    for alike in _by_colour(icon for icon in remedies if icon not in dimmed):
        # A colour that marks one control as disabled settles the doubt about the others.
        passing = () if disabled.isdisjoint(alike) else (DISABLED, IF_ENABLED)
        if not (icons := [icon for icon in alike if remedies[icon] not in passing]):
            continue
        remedy = min((remedies[icon] for icon in icons), key=(IF_ENABLED, STRENGTHEN, IF_A_CONTROL).index)
        least, most = (in_tenths(pick(icon.contrast or 1 for icon in icons)) for pick in (min, max))
        ratio = f"{least}:1" if least == most else f"{least}:1 to {most}:1"
        message = f"Contrast of {listed(icons)} is {ratio}, under the 3:1 of WCAG 1.4.11. {remedy}"
        yield Fault(message, icons, doubtful=remedy != STRENGTHEN, wanted=OtherColour())


def is_pale(icon: PlacedIcon) -> bool:
    return icon.contrast is not None and icon.contrast < LEAST_CONTRAST


def _by_colour(icons: Iterable[PlacedIcon]) -> Iterable[list[PlacedIcon]]:
    alike: dict[Colour, list[PlacedIcon]] = defaultdict(list)
    for icon in icons:
        ours = icon.appearance.colour
        alike[next((colour for colour in alike if colour.difference(ours) < SAME_COLOUR), ours)].append(icon)
    return alike.values()


def _remedy(icon: PlacedIcon, layout: Layout, sightings: Sightings) -> str | None:
    """What to advise for a faint icon. None when the icon is exempt."""
    contrast = icon.contrast or 1
    is_thin_bitmap = layout.scene.source != "svg" and icon.appearance.strokes.width < FULL_COLOUR_PIXELS
    is_rating = icon.drawing == "star" and not icon.function
    others = {other for group in layout.groups_of.get(icon, ()) for other in group.icons} - {icon}
    usual = median([other.contrast for other in others if other.contrast] or [0])
    is_named_disabled = icon.layer and "disabled" in hints_of(icon.layer, *islice(icon.layer.ancestors(), 3))
    if is_rating or is_named_disabled or (is_thin_bitmap and contrast > HARDLY_VISIBLE):
        return None
    if icon.role == "labelled":
        is_menu = any(other.drawing_id != icon.drawing_id for other in others)  # Not one button, row after row.
        is_at_fault = is_menu and _share_one_look(icon, others) and _fails_beside_label(icon, usual, layout)
        return STRENGTHEN if is_at_fault and icon.function else None
    is_in_bar = len(others) >= FEWEST_OTHERS_OF_A_BAR and _share_one_look(icon, others)
    chance = 1 if icon.has_written_function or is_in_bar else sightings.chance_of_control(icon)
    # A whole bar is seldom disabled, so then the faintness is the design's own.
    is_bar_faint = len(others) >= FEWEST_OTHERS_OF_A_BAR and usual < LEAST_CONTRAST
    state = "enabled" if is_bar_faint else _state_of(icon, usual)
    if state == "disabled":
        return DISABLED
    if chance < PERHAPS_A_CONTROL:
        return None
    if state == "either":
        return IF_ENABLED
    if chance >= SURELY_A_CONTROL and icon.name:
        return STRENGTHEN
    return IF_A_CONTROL if contrast < NEARLY_ENOUGH else None


def _state_of(icon: PlacedIcon, usual: float) -> Literal["enabled", "disabled", "either"]:
    """A disabled control is faded, or paler than its neighbours. What leads to a place is hardly ever disabled."""
    subjects = {icon.drawing, (icon.function or "").lower()}
    opacity = min(inner.opacity for inner in icon.layer.walk()) if icon.layer else 1
    contrast = icon.contrast or 1
    is_faded, is_paler = opacity <= DISABLED_OPACITIES[1], contrast < FAINTER * usual
    is_visible = opacity >= DISABLED_OPACITIES[0] if is_faded else contrast >= FAINTEST_DISABLED
    may_wait = (is_faded or is_paler) and subjects & words().sometimes_disabled
    if subjects & words().often_disabled or (may_wait and is_visible):
        return "disabled"
    may_be_off = is_paler and is_visible and not subjects & words().destinations
    return "either" if is_faded or may_wait or may_be_off else "enabled"


def _share_one_look(icon: PlacedIcon, others: set[PlacedIcon]) -> bool:
    """Whether half of them or more have one colour, on the icon's backdrop. Where each has its own, it only adorns."""
    looks = [one.appearance for one in (icon, *others)]
    colours = [one.colour for one in looks if one.backdrop.difference(icon.appearance.backdrop) < SAME_COLOUR / 3]
    return any(2 * sum(colour.difference(one) < SAME_COLOUR for one in colours) >= len(looks) for colour in colours)


def _fails_beside_label(icon: PlacedIcon, usual: float, layout: Layout) -> bool:
    """Whether a labelled icon is at fault, though WCAG exempts it: when it alone is faint, or all are."""
    contrast = icon.contrast or 1
    if not (icon.label_box and usual):
        return False
    (label,) = layout.scene.picture.close_ups([icon.label_box.grown(layout.density)], LABEL_CLOSE_UP_PX)
    is_label_faint = contrast_of(label) < LEAST_CONTRAST
    if usual < HARDLY_VISIBLE:
        return contrast < HARDLY_VISIBLE and is_label_faint
    return contrast < FAINTER * usual and contrast < (LEAST_CONTRAST + HARDLY_VISIBLE) / 2 and not is_label_faint
