"""Where a design departs from the team's library."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import inf, log
from statistics import median

from companion_server.core.scene import Scene
from companion_server.layout.appearance import Colour
from companion_server.layout.records import PlacedIcon
from companion_server.layout.sources import is_plain
from companion_server.library.icons import LibraryIcon
from companion_server.meaning.dictionary import dictionary
from companion_server.results.ratings import GOOD
from companion_server.rules.neighbours import SAME_COLOUR
from companion_server.rules.rule import Design, Fault, is_surely_an_icon, rule
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import joined
from companion_server.wanted import OtherColour, OtherIcon

EMBLEM = 1.35
"""How many times the usual icon's size an unknown drawing may have and still be taken for an icon."""
FEWEST_THROUGHOUT, OTHER_WEIGHT = 4, 1.18
"""The median of so many drawings' weights is steady enough to count from this ratio on."""
SURELY_LABELLED = 0.95
"""The last icon of a toolbar may only stand next to a text, and its role is then less sure than this."""

_ALTERATIONS = {
    "stretched": "stretched out of its proportions",
    "heavier": "with heavier strokes, or filled",
    "lighter": "with lighter strokes, or outlined",
    "variant": "in another variant",
}


@rule(
    "library-mistake",
    "Mistake in the library",
    "warning",
    "A file of the library cannot be read, or the team file names an icon that the library lacks. Mend the file or "
    "the name.",
)
def library_mistake(design: Design) -> Iterator[Fault]:
    return (Fault(mistake) for mistake in design.layout.library.mistakes)


@rule(
    "not-in-library",
    "Not in the library",
    "warning",
    "An icon is none of the library's. Use the library's icon for its function, or add it to the library.",
)
def not_in_library(design: Design) -> Iterator[Fault]:
    library = design.layout.library
    for icons in _alike(_strangers(design) if library else (), lambda icon: None):
        icon = max(icons, key=lambda icon: bool(icon.function))
        origin = f"is {icon.match.name} of {icon.match.set.title}, and " if icon.match else "is "
        if own := next(iter(library.for_function(icon.function or "")), None):
            remedy = f'Use its "{own.name}".'
        elif own := library.nearest(icon.glyph):
            remedy = f'The nearest there is "{own.name}": use that, or add this one.'
        else:
            remedy = "It has nothing like this, so add it."
        message = sentence(f"{called(icon)} {origin}not in your library. {remedy}")
        wanted = OtherIcon(own=own) if own else None
        may_be_photo = not any(_is_plainly_icon(one, design) for one in icons)
        yield Fault(message, icons, may_be_photo or _is_doubtful(icons), wanted)


@rule(
    "wrong-library-icon",
    "Another icon for this label",
    "warning",
    "The library has an icon for this very label or function, and the design uses another of its icons. Swap them.",
)
def wrong_library_icon(design: Design) -> Iterator[Fault]:
    written = (icon for icon in _seen_well(design) if icon.own and icon.has_written_function)
    uses = list(_alike(written, lambda icon: icon.function))
    # Where few icons are named for their labels, a namesake may be chance: the logo "medium" for a priority.
    goes_by_names = 2 * sum(bool(one.own and one.own.stands_for(one.function or "")) for one, *_ in uses) >= len(uses)
    misread = dictionary().calibration.misread
    passing = GOOD if goes_by_names else misread
    for icons in uses:
        own, function = icons[0].own, icons[0].function or ""
        theirs = design.layout.library.for_function(function)
        if not own or not theirs or own.stands_for(function):
            continue
        if (fit := _fit_of(icons[0], own, theirs, design)) < passing:
            message = f'"{function}" has your library\'s "{own.name}" icon. Use its own, "{theirs[0].name}".'
            is_of_another = all(one.label == function and one.role_confidence < SURELY_LABELLED for one in icons)
            yield Fault(message, icons, is_of_another or fit >= misread, OtherIcon(own=theirs[0]))


@rule(
    "deprecated-icon",
    "Deprecated icon",
    "warning",
    "The team file marks this icon of the library as deprecated. Use its successor.",
)
def deprecated_icon(design: Design) -> Iterator[Fault]:
    retired = (icon for icon in design.icons if icon.copy and all(own.deprecated for own in icon.copy.icons))
    for icons in _alike(retired, lambda icon: None):
        if own := icons[0].own:
            remedy = f'Use "{own.successor}".' if own.successor else "Use another."
            successor = next((one for one in design.layout.library.icons if one.name == own.successor), None)
            wanted = OtherIcon(own=successor) if successor else None
            yield Fault(f'Your library\'s "{own.name}" is deprecated. {remedy}', icons, wanted=wanted)


@rule(
    "altered-icon",
    "Altered icon",
    "warning",
    "An icon of the library is stretched, restroked, in another variant, or in a colour that the team file does not "
    "list. Put the library's own back.",
    yields_to=[deprecated_icon, wrong_library_icon],
)
def altered_icon(design: Design) -> Iterator[Fault]:
    colours = [Colour.from_hex(code) for code in design.team.icon_colours]

    def alteration_of(icon: PlacedIcon) -> str | None:
        if icon.copy and icon.copy.alteration:
            return _ALTERATIONS[icon.copy.alteration]
        colour = icon.appearance.colour
        if icon.copy and colours and not any(_may_be(colour, one, icon.appearance.backdrop) for one in colours):
            return f"in {colour.hex}, where the team's icons are {joined(design.team.icon_colours, 'or')}"
        return None

    copies = [icon for icon in _seen_well(design) if icon.copy]
    if throughout := _restroked_throughout(copies):
        yield throughout
        copies = [icon for icon in copies if icon not in throughout.subjects]
    for icons in _alike(filter(alteration_of, copies), alteration_of):
        if copy := icons[0].copy:
            message = f'{called(icons[0])} is your library\'s "{copy.icons[0].name}" {alteration_of(icons[0])}.'
            wanted = OtherIcon(own=icons[0].own or copy.icons[0]) if copy.alteration else OtherColour()
            yield Fault(sentence(f"{message} Put the library's own back."), icons, _is_doubtful(icons), wanted)


def _seen_well(design: Design) -> Iterator[PlacedIcon]:
    """The icons that can be held against the library: not cut or badged, nor maybe a checkbox or a photo."""
    margin = design.layout.density / 2
    pages = [page.grown(-margin) for page in design.layout.scene.pages_shown]
    for icon in design.icons:
        is_known = (icon.glyph.is_identified and not is_plain(icon.glyph)) or (icon.copy and not icon.copy.alteration)
        is_whole = any(page.encloses(icon.box) for page in pages) and not icon.appearance.has_badge
        if is_known or (is_whole and is_surely_an_icon(icon)):
            yield icon


def _is_doubtful(repeats: Sequence[PlacedIcon]) -> bool:
    return not any(map(is_surely_an_icon, repeats))


def _is_plainly_icon(icon: PlacedIcon, design: Design) -> bool:
    """A drawing that reads as nothing, with none of the library's in its row or column, may be a small photo."""
    beside = (other for group in design.layout.groups_of.get(icon, ()) for other in group.icons)
    return bool(icon.name or icon.match) or any(other.copy for other in beside)


def _strangers(design: Design) -> Iterator[PlacedIcon]:
    """An unknown drawing that is much larger than the design's icons is a logo, an avatar or an illustration."""
    sides = {icon.drawing_id: icon.box.long_side for icon in design.icons if icon.copy or icon.match}
    largest = EMBLEM * median(sides.values()) if sides else inf
    library = design.layout.library
    for icon in _seen_well(design):
        if icon.copy or icon.contrast is None:
            continue
        if (not icon.match and icon.box.long_side > largest) or _is_typed(icon, design.layout.scene):
            continue
        # Teams keep one chevron or arrow, and turn it as they need.
        if library.for_function(icon.function or "") or not library.turned_into(icon.glyph):
            yield icon


def _is_typed(icon: PlacedIcon, scene: Scene) -> bool:
    """Whether the drawing is live text, such as a copyright sign or a count in a disc.

    An icon font's text is a public icon, and Android's text views hold icons beside their words.
    """
    texts = (layer for layer in scene.layers if layer.kind == "text" and layer.visible and scene.source != "rico")
    return any(one.box.holds(*icon.box.centre) and (one.text.strip().isdigit() or not icon.match) for one in texts)


def _fit_of(icon: PlacedIcon, own: LibraryIcon, theirs: Sequence[LibraryIcon], design: Design) -> float:
    """How well the icon suits its label. Not at all, once the team has given it or the label's namesakes a function.

    A whole public set is named by what it shows, so its "lifebuoy" is as good for Help as its "help".
    """
    rating = design.analysis.ratings.get(icon)
    is_free = own.is_named_by_picture and all(len(one.functions) == 1 for one in theirs)
    return (rating.semantics or 0) if rating and is_free else 0


def _restroked_throughout(copies: Sequence[PlacedIcon]) -> Fault | None:
    """One setting, such as a stroke width in a style sheet, changes all the icons. That is one fault."""
    weights = {icon: icon.copy.weight for icon in copies if icon.copy}
    distinct = {icon.drawing_id: weight for icon, weight in weights.items()}
    usual = median(distinct.values()) if len(distinct) >= FEWEST_THROUGHOUT else 1
    if 1 / OTHER_WEIGHT < usual < OTHER_WEIGHT:
        return None
    icons = [icon for icon, weight in weights.items() if log(weight) / log(usual) > 1 / 3]
    how = f"{abs(usual - 1):.0%} {'heavier' if usual > 1 else 'lighter'}"
    remedy = "Put the library's own back, or export the library at this weight."
    return Fault(f"Most icons here have strokes about {how} than your library's. {remedy}", icons)


def _may_be(seen: Colour, listed: Colour, backdrop: Colour) -> bool:
    """A thin line never reaches its full colour, so it may lie a little towards its backdrop."""
    blends = (listed.towards(backdrop, share) for share in (0, 0.1, 0.2))
    return any(seen.difference(blend) <= SAME_COLOUR / 2 for blend in blends)


def _alike(icons: Iterable[PlacedIcon], apart: Callable[[PlacedIcon], Hashable]) -> Iterable[list[PlacedIcon]]:
    """The repeats of each drawing, unless something else sets them apart."""
    groups = defaultdict(list)
    for icon in icons:
        groups[icon.drawing_id, apart(icon)].append(icon)
    return groups.values()
