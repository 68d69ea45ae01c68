"""Where a design departs from the team's library."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from companion_server.layout.appearance import Colour
from companion_server.layout.records import PlacedIcon
from companion_server.rules.neighbours import SAME_COLOUR
from companion_server.rules.rule import SURELY_AN_ICON, Design, Fault, rule
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import joined
from companion_server.wanted import OtherColour, OtherIcon

_ALTERATIONS = {
    "stretched": "stretched out of its proportions",
    "heavier": "with heavier strokes, or filled",
    "lighter": "with lighter strokes",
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
    strangers = (icon for icon in design.icons if library and not icon.copy and icon.contrast is not None)
    for icons in _alike(strangers, lambda icon: None):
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
        yield Fault(message, icons, doubtful=icon.confidence < SURELY_AN_ICON, wanted=wanted)


@rule(
    "wrong-library-icon",
    "Another icon for this label",
    "warning",
    "The library has an icon for this very label or function, and the design uses another of its icons. Swap them.",
)
def wrong_library_icon(design: Design) -> Iterator[Fault]:
    written = (icon for icon in design.icons if icon.own and icon.has_written_function)
    for icons in _alike(written, lambda icon: icon.function):
        own, function = icons[0].own, icons[0].function or ""
        if own and not own.stands_for(function) and (theirs := design.layout.library.for_function(function)):
            message = f'"{function}" has your library\'s "{own.name}" icon. Use its own, "{theirs[0].name}".'
            yield Fault(message, icons, wanted=OtherIcon(own=theirs[0]))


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

    for icons in _alike(filter(alteration_of, design.icons), alteration_of):
        if copy := icons[0].copy:
            message = f'{called(icons[0])} is your library\'s "{copy.icons[0].name}" {alteration_of(icons[0])}.'
            wanted = OtherIcon(own=icons[0].own or copy.icons[0]) if copy.alteration else OtherColour()
            yield Fault(sentence(f"{message} Put the library's own back."), icons, wanted=wanted)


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
