"""Icons that people will take for something other than what they do."""

from collections.abc import Iterator

from companion_server.meaning.dictionary import dictionary
from companion_server.meaning.products import usage_of
from companion_server.meaning.stated import is_everyday_function
from companion_server.meaning.traps import trap_for
from companion_server.meaning.words import phrase_key
from companion_server.results.ratings import NEUTRAL, in_tenths
from companion_server.rules.consistency import one_icon_two_functions
from companion_server.rules.library import deprecated_icon, not_in_library, wrong_library_icon
from companion_server.rules.rule import Design, Fault, is_surely_an_icon, rule
from companion_server.rules.uses import Use
from companion_server.rules.wording import called, sentence
from companion_server.text.phrasing import joined
from companion_server.wanted import OtherIcon

FEWEST_PRODUCTS = 3
MOST_QUOTED = 2
UNFAMILIAR = 2.0


@rule(
    "near-miss",
    "Near miss",
    "warning",
    "An icon is one that people are known to misread for this function, such as a funnel for Sort or a cross that "
    "deletes. Use the drawing that the message names.",
    yields_to=[wrong_library_icon, not_in_library, one_icon_two_functions],
)
def near_miss(design: Design) -> Iterator[Fault]:
    for use in design.uses:
        if use.is_written and not use.is_teams_own and (trap := trap_for(use.rating.taken_for or "", use.function)):
            message = (
                f'{called(use.icon)} is {trap.says}. Use the "{trap.use}" icon{_or_reword(use) if trap.sure else ""}.'
            )
            yield Fault(sentence(message), use.icons, doubtful=not trap.sure, wanted=OtherIcon([trap.use]))


@rule(
    "unclear-icon",
    "Reads as something else",
    "warning",
    "An icon plainly reads as something that products do not draw for its label, tooltip or function. Use one of the "
    "usual drawings, or correct the text.",
    yields_to=[wrong_library_icon, not_in_library, deprecated_icon, one_icon_two_functions, near_miss],
)
def unclear_icon(design: Design) -> Iterator[Fault]:
    for use in filter(is_misread, design.uses):
        subject = f'The icon for "{use.function}"' if use.is_written else f'The icon that is named "{use.function}"'
        message = f'{subject} is taken for "{use.rating.taken_for}". {_what_is_drawn(use)}{_or_reword(use)}.'
        is_plain = (use.rating.semantics or 0) < dictionary().calibration.plainly_misread
        is_of_action = use.is_written and not use.is_captioned_subject and _is_well_known(use)
        is_sure = use.icon.function_source == "designer" or (is_plain and is_of_action)
        yield Fault(message, use.icons, doubtful=not is_sure, wanted=OtherIcon(use.rating.usual))


def is_misread(use: Use) -> bool:
    """Whether people would take the drawing for something else.

    Not knowing a drawing is our fault, and a function with no usual drawing is nobody's.
    """
    rating = use.rating
    if not (rating.semantics and rating.taken_for and rating.usual) or rating.taken_for in rating.usual:
        return False
    if use.is_teams_own or use.icon.function_source == "designer":
        return rating.semantics < NEUTRAL and not use.is_teams_own
    # A label explains a loose picture. So more must speak against one, unless real products show what is expected.
    calibration, usage = dictionary().calibration, usage_of(use.function)
    is_expected = usage and usage.products >= FEWEST_PRODUCTS and phrase_key(usage.label) == use.key
    may_be_loose = use.icon.function_source == "label" and not is_expected
    limit = calibration.plainly_misread if may_be_loose else calibration.misread
    return rating.semantics < limit and use.is_to_depict and use.is_surely_read


def _is_well_known(use: Use) -> bool:
    usage = usage_of(use.function)
    return is_everyday_function(use.function) or bool(usage and usage.products >= FEWEST_PRODUCTS)


def _what_is_drawn(use: Use) -> str:
    """Real products are counted only where enough of them agree with the dictionary."""
    usage = usage_of(use.function)
    subject, count = next(iter(usage.drawn_as.items())) if usage else ("", 0)
    if usage and count >= FEWEST_PRODUCTS and subject in use.rating.usual:
        return f'{count} of {usage.products} products use the "{subject}" icon for "{usage.label}". Use that'
    usual = [f'"{subject}"' for subject in use.rating.usual[:MOST_QUOTED]]
    return f"It is usually drawn as {joined(usual, 'or')}. Use {'that' if len(usual) == 1 else 'one of those'}"


def _or_reword(use: Use) -> str:
    source = use.icon.function_source
    wrong = {"tooltip": "the tooltip", "layer": "the layer's name", "component": "the component's name"}.get(
        source or ""
    )
    return f", unless the icon is right and {wrong} is the wrong one" if wrong else ""


@rule(
    "unfamiliar-icon",
    "Unfamiliar icon",
    "off",
    "Few icon sets or products draw anything like an icon-only control. Add a label, or use a more usual drawing. "
    "It is off by default, as most such drawings are new to Glyphwise and not to people.",
    yields_to=[unclear_icon],
)
def unfamiliar_icon(design: Design) -> Iterator[Fault]:
    for use in design.uses:
        icon, familiarity = use.icon, use.rating.familiarity
        is_plain_control = icon.role == "control" and is_surely_an_icon(icon) and icon.contrast is not None
        if is_plain_control and familiarity < UNFAMILIAR and not icon.own:
            message = (
                f"Few icon sets draw anything like {called(icon)}: estimated familiarity {in_tenths(familiarity)} "
                "of 5. Add a label, or use a more usual drawing."
            )
            yield Fault(message, use.icons)
