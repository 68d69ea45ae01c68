"""Icons that people will misread, not know, or mix up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from companion_server.meaning.stated import is_everyday_function
from companion_server.meaning.stored import thresholds
from companion_server.rating.likeness import alike_pairs, told_apart
from companion_server.results.ratings import NEUTRAL, in_tenths
from companion_server.results.review import Severity
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.uses import (
    Clash,
    Use,
    functions_differ,
    shared_drawings,
    shared_functions,
    side_by_side_and_unequal,
    uses_in,
)
from companion_server.store.team import Team
from companion_server.text.layer_names import is_default_name, split_name
from companion_server.vision.glyph import codes_of

PLAINLY_BAD = 2.0
CLEAR_READING = 0.7
SURELY_AN_ICON = 0.7
"""Below this confidence, a drawing that reads as nothing is more likely our mistake than the designer's."""
LIKE_SIZES = 1.3


@rule("unclear-icon", "Unclear icon", "warning", "An icon reads as something other than its function. Redraw it.")
def unclear_icon(design: Design) -> Iterator[Fault]:
    for use in uses_in(design):
        if use.rating.semantics and _misleads(use):
            reads_as = (
                f'reads as "{use.reading}"' if use.clarity >= thresholds().weak_reading else "reads as nothing clear"
            )
            remedy = "Redraw it" if use.trusted else "If that is its function, redraw it"
            message = (
                f"The icon {_for(use)} {reads_as}: estimated semantics {in_tenths(use.rating.semantics)} of 5. "
                f"{remedy} after one of the references."
            )
            yield Fault(message, use.icons, doubtful=_severity_of_misreading(use) == "review")
        elif _reads_weakly(use):
            guesses = " or ".join(f'"{reading.name}" ({reading.share:.0%})' for reading in use.rating.reads_as[:2])
            reads_as = f"reads only faintly, as {guesses}" if guesses else "reads as nothing that we know"
            remedy = "Add a label, or test it with people" if use.function else "Add a label, or set its function"
            yield Fault(f"This icon {reads_as}. {remedy}.", use.icons, doubtful=True)


def _misleads(use: Use) -> bool:
    """A label makes up for a vague drawing, but not for one that plainly says something else."""
    if (use.rating.semantics or NEUTRAL) >= NEUTRAL:
        return False
    if use.rating.function_source == "designer":
        return True
    if use.icon.role == "control":
        return use.flat
    return use.flat and _plainly_misread(use) and is_everyday_function(use.function)


def _plainly_misread(use: Use) -> bool:
    return (use.rating.semantics or NEUTRAL) < PLAINLY_BAD and use.clarity >= CLEAR_READING


def _severity_of_misreading(use: Use) -> Severity:
    stated = use.rating.function_source == "designer"
    return "warning" if stated or (use.trusted and use.icon.role == "control" and _plainly_misread(use)) else "review"


def _stands_alone(use: Use) -> bool:
    return use.icon.role == "control" and use.icon.confidence >= SURELY_AN_ICON and use.flat


def _reads_weakly(use: Use) -> bool:
    return _stands_alone(use) and use.rating.semantics is None and use.clarity < thresholds().weak_reading


@rule("unfamiliar-icon", "Unfamiliar icon", "review", "Few icon sets draw anything like an icon. Add a label.")
def unfamiliar_icon(design: Design) -> Iterator[Fault]:
    for use in uses_in(design):
        lowest = NEUTRAL if use.rating.function_source == "designer" else PLAINLY_BAD
        if _stands_alone(use) and use.rating.familiarity < lowest and not (_misleads(use) or _reads_weakly(use)):
            message = (
                f"Few icon sets draw anything like {_called(use)}: estimated familiarity "
                f"{in_tenths(use.rating.familiarity)} of 5. Add a label, or use a more usual drawing."
            )
            yield Fault(message, use.icons)


@rule("confusable-icons", "Confusable icons", "warning", "Two icon-only controls of one screen look alike. Change one.")
def confusable_icons(design: Design) -> Iterator[Fault]:
    uses = [use for use in uses_in(design) if use.icon.role == "control"]
    sizes_px = [use.icon.box.long_side / design.layout.density for use in uses]
    inks, codes = np.array([use.ink for use in uses]), codes_of([use.icon.glyph for use in uses])
    reported: set[int] = set()
    for first, second, similarity in alike_pairs(inks, codes, sizes_px):
        one, other = uses[first], uses[second]
        if second in reported or not side_by_side_and_unequal(one, other):
            continue
        rivals = functions_differ(one, other, design.team)
        smaller_px, larger_px = sorted((sizes_px[first], sizes_px[second]))
        maybe_rivals = larger_px < smaller_px * LIKE_SIZES and _may_be_two_things(one, other)
        if (rivals or maybe_rivals) and not told_apart(one.ink, other.ink, one.rating, other.rating):
            reported.add(second)
            remedy = "Change the silhouette of one" if rivals else "Make them one icon, or plainly two"
            message = (
                f"{_sentence_case(_called(one))} and {_called(other, 'another')} look alike at {smaller_px:.0f} px: "
                f"similarity {similarity:.2f}, where {thresholds().confusable:.2f} is too close. {remedy}."
            )
            yield Fault(message, one.icons + other.icons, doubtful=not rivals or _is_doubtful((one, other)))


def _may_be_two_things(one: Use, other: Use) -> bool:
    """Without both functions, it takes two names: most near-copies are one icon, drawn or rendered twice."""
    if (one.function and other.function) or not (_stands_alone(one) and _stands_alone(other)):
        return False
    layer_names = {" ".join(split_name(use.icon.layer.name if use.icon.layer else "")) for use in (one, other)}
    drawings = {one.icon.drawing, other.icon.drawing}
    return (len(drawings) == 2 and all(drawings)) or (
        len(layer_names) == 2 and not any(map(is_default_name, layer_names))
    )


def _two_functions(earlier: Use, later: Use, elsewhere: str) -> str:
    return (
        f'One icon stands for both "{later.function}" and{elsewhere} "{earlier.function}". '
        "Give each function an icon of its own."
    )


def _two_icons(earlier: Use, later: Use, elsewhere: str) -> str:
    return (
        f'"{later.function}" is drawn both as {later.icon.drawing} and{elsewhere} as {earlier.icon.drawing}. '
        "Use one icon for it throughout."
    )


_Clashes = Callable[[Iterable[Use], Team], Iterator[Clash]]
_Describe = Callable[[Use, Use, str], str]


def _within(design: Design, clashes: _Clashes, describe: _Describe) -> Iterator[Fault]:
    for earlier, later in clashes(uses_in(design), design.team):
        yield Fault(describe(earlier, later, ""), later.icons + earlier.icons, doubtful=_is_doubtful((earlier, later)))


def _between(clashes: _Clashes, describe: _Describe, designs: Sequence[Design]) -> Iterator[tuple[Design, Fault]]:
    """Reported in the first design that departs from an earlier one."""
    for earlier, later in clashes([use for design in designs for use in uses_in(design)], designs[0].team):
        if earlier.design is not later.design:
            message = describe(earlier, later, f", in {earlier.design.layout.scene.name},")
            yield later.design, Fault(message, later.icons, doubtful=_is_doubtful((earlier, later)))


@rule(
    "one-icon-two-functions",
    "One icon, two functions",
    "warning",
    "One drawing stands for two functions. Give each function its own icon.",
    across=partial(_between, shared_drawings, _two_functions),
)
def one_icon_two_functions(design: Design) -> Iterator[Fault]:
    return _within(design, shared_drawings, _two_functions)


@rule(
    "one-function-two-icons",
    "One function, two icons",
    "warning",
    "One function is drawn as two subjects. Use one icon throughout.",
    across=partial(_between, shared_functions, _two_icons),
)
def one_function_two_icons(design: Design) -> Iterator[Fault]:
    return _within(design, shared_functions, _two_icons)


def _is_doubtful(clash: Clash) -> bool:
    return not all(use.trusted and not use.is_captioned_subject for use in clash)


def _for(use: Use) -> str:
    return f'for "{use.function}"' if use.trusted else f'that is named "{use.function}"'


def _called(use: Use, unnamed: str = "this") -> str:
    name = use.function or use.icon.name
    return f'the "{name}" icon' if name else f"{unnamed} icon"


def _sentence_case(text: str) -> str:
    return text[0].upper() + text[1:]
