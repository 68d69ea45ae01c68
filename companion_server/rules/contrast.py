"""Icons that are too faint to see (WCAG 2.2, 1.4.11)."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from statistics import median

from companion_server.detection.colour import contrast_of
from companion_server.layout.appearance import Colour
from companion_server.layout.dimming import dimmed_by_dialogs
from companion_server.layout.name_hints import hints_of
from companion_server.layout.records import Layout, PlacedIcon
from companion_server.meaning.words import words
from companion_server.results.ratings import in_tenths
from companion_server.rules.neighbours import SAME_COLOUR
from companion_server.rules.rule import SURELY_AN_ICON, Design, Fault, rule
from companion_server.rules.wording import listed
from companion_server.wanted import OtherColour

LEAST_CONTRAST = 3.0
HARDLY_VISIBLE = 2.0
FAINTER = 0.6
"""The share of its neighbours' contrast below which an icon is fainter than they are."""
DISABLED_OPACITIES = (0.3, 0.6)
"""Design systems disable a control by fading its layer to something between these."""
LARGEST_USUAL_CONTROL_PX = 32
FULL_COLOUR_PIXELS = 1.6
"""A line that is thinner than this in a bitmap never reaches its colour, so it may pass in truth."""
LABEL_CLOSE_UP_PX = 240

STRENGTHEN = "Use a colour that stands out more from the background."
IF_ENABLED = "If it is not meant to be disabled, strengthen its colour."
IF_A_CONTROL = "If it is a control, strengthen its colour."


@rule(
    "low-contrast",
    "Low contrast",
    "warning",
    "An icon-only control is under 3:1 against its background (WCAG 1.4.11), or a labelled icon is far fainter than "
    "its label and its neighbours. A disabled control passes. Darken or lighten it.",
)
def low_contrast(design: Design) -> Iterator[Fault]:
    """Icons in one colour share a finding."""
    faint: dict[tuple[str, Colour], list[PlacedIcon]] = defaultdict(list)
    pale = [icon for icon in design.icons if icon.contrast is not None and icon.contrast < LEAST_CONTRAST]
    remedies = {icon: remedy for icon in pale if (remedy := _remedy(icon, design.layout))}
    dimmed = dimmed_by_dialogs([*remedies], design.layout)
    for icon, remedy in remedies.items():
        if icon not in dimmed:
            ours = icon.appearance.colour
            colour = next((colour for _, colour in faint if colour.difference(ours) < SAME_COLOUR), ours)
            faint[remedy, colour].append(icon)
    for (remedy, _), icons in faint.items():
        least, most = (in_tenths(pick(icon.contrast or 1 for icon in icons)) for pick in (min, max))
        ratio = f"{least}:1" if least == most else f"{least}:1 to {most}:1"
        message = f"Contrast of {listed(icons)} is {ratio}, under the 3:1 of WCAG 1.4.11. {remedy}"
        yield Fault(message, icons, doubtful=remedy != STRENGTHEN, wanted=OtherColour())


def _remedy(icon: PlacedIcon, layout: Layout) -> str | None:
    """What to advise for a faint icon. None when the icon is exempt."""
    layer, contrast = icon.layer, icon.contrast or 1
    if icon.drawing == "star" and not icon.function:
        return None  # Nearly always a rating or a ribbon.
    if layer and "disabled" in hints_of(layer, *islice(layer.ancestors(), 3)):
        return None
    others = {other for group in layout.groups_of.get(icon, ()) for other in group.icons} - {icon}
    usual = median([other.contrast for other in others if other.contrast] or [0])
    # A whole bar is never disabled, so then the faintness is the design's own.
    all_faint = len(others) >= 2 and usual < LEAST_CONTRAST
    subjects = {icon.drawing, (icon.function or "").lower()}
    if icon.role == "labelled":
        if not (_share_one_look(icon, others) and _fails_beside_label(icon, usual, layout)):
            return None
    elif not all_faint and subjects & words().often_disabled:
        return None
    elif not all_faint and layer and (opacity := min(inner.opacity for inner in layer.walk())) <= DISABLED_OPACITIES[1]:
        is_disabled = subjects & words().sometimes_disabled and opacity >= DISABLED_OPACITIES[0]
        return None if is_disabled else IF_ENABLED
    elif not all_faint and subjects & words().sometimes_disabled and contrast < FAINTER * usual:
        return None
    if (
        not icon.name
        or icon.confidence < SURELY_AN_ICON
        or icon.box.long_side > LARGEST_USUAL_CONTROL_PX * layout.density
    ):
        return IF_A_CONTROL if icon.function or others else None
    is_thin_bitmap = layout.scene.source != "svg" and icon.appearance.strokes.width < FULL_COLOUR_PIXELS
    return None if is_thin_bitmap and contrast > HARDLY_VISIBLE else STRENGTHEN


def _share_one_look(icon: PlacedIcon, others: set[PlacedIcon]) -> bool:
    """Whether most of the others have one colour, on the icon's backdrop. Where each has its own, it only adorns."""
    backdrop = icon.appearance.backdrop
    colours = [
        one.appearance.colour for one in others if one.appearance.backdrop.difference(backdrop) < SAME_COLOUR / 3
    ]
    return any(2 * sum(colour.difference(one) < SAME_COLOUR for one in colours) > len(others) for colour in colours)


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
