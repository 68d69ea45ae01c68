"""Icons that people will misread, not know, or mix up."""

from collections.abc import Iterator, Sequence

from companion_server.analysis import Analysis
from companion_server.meaning.stated import is_everyday_function
from companion_server.meaning.stored import thresholds
from companion_server.rating.likeness import alike_pairs, told_apart
from companion_server.rating.uses import (
    Clash,
    Use,
    functions_differ,
    shared_drawings,
    shared_functions,
    side_by_side_and_unequal,
    uses_in,
)
from companion_server.results.ratings import NEUTRAL, in_tenths
from companion_server.results.review import Finding, Severity
from companion_server.rules.subjects import judged
from companion_server.store.team import Team
from companion_server.text.layer_names import is_default_name, split_name

PLAINLY_BAD = 2.0
CLEAR_READING = 0.7
SURELY_AN_ICON = 0.7
"""Below this confidence, a drawing that reads as nothing is more likely our mistake than the designer's."""
LIKE_SIZES = 1.3


def _uses(analysis: Analysis, rule: str, scene: int = 0) -> list[Use]:
    return uses_in(analysis, judged(analysis, rule), scene)


def unclear_icon(analysis: Analysis, team: Team) -> Iterator[Finding]:
    for use in _uses(analysis, "unclear-icon"):
        if use.rating.semantics and _misleads(use):
            reads_as = (
                f'reads as "{use.reading}"' if use.clarity >= thresholds().weak_reading else "reads as nothing clear"
            )
            remedy = "Redraw it" if use.trusted else "If that is its function, redraw it"
            message = (
                f"The icon {_for(use)} {reads_as}: estimated semantics {in_tenths(use.rating.semantics)} of 5. "
                f"{remedy} after one of the references."
            )
            yield Finding(rule="unclear-icon", severity=_severity_of_misreading(use), message=message, icons=use.rows)
        elif _reads_weakly(use):
            guesses = " or ".join(f'"{reading.name}" ({reading.share:.0%})' for reading in use.rating.reads_as[:2])
            reads_as = f"reads only faintly, as {guesses}" if guesses else "reads as nothing that we know"
            remedy = "Add a label, or test it with people" if use.function else "Add a label, or set its function"
            yield Finding(
                rule="unclear-icon", severity="review", message=f"This icon {reads_as}. {remedy}.", icons=use.rows
            )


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


def unfamiliar_icon(analysis: Analysis, team: Team) -> Iterator[Finding]:
    for use in _uses(analysis, "unfamiliar-icon"):
        lowest = NEUTRAL if use.rating.function_source == "designer" else PLAINLY_BAD
        if _stands_alone(use) and use.rating.familiarity < lowest and not (_misleads(use) or _reads_weakly(use)):
            message = (
                f"Few icon sets draw anything like {_called(use)}: estimated familiarity "
                f"{in_tenths(use.rating.familiarity)} of 5. Add a label, or use a more usual drawing."
            )
            yield Finding(rule="unfamiliar-icon", severity="review", message=message, icons=use.rows)


def confusable_icons(analysis: Analysis, team: Team) -> Iterator[Finding]:
    """Among the icon-only controls of one screen."""
    uses = [use for use in _uses(analysis, "confusable-icons") if use.icon.role == "control"]
    rows = [use.rows[0] for use in uses]
    sizes_px = [use.icon.box.long_side / analysis.density for use in uses]
    reported: set[int] = set()
    for first, second, similarity in alike_pairs(analysis.inks[rows], analysis.codes.take(rows), sizes_px):
        one, other = uses[first], uses[second]
        if second in reported or not side_by_side_and_unequal(one, other):
            continue
        rivals = functions_differ(one, other, team)
        smaller_px, larger_px = sorted((sizes_px[first], sizes_px[second]))
        maybe_rivals = larger_px < smaller_px * LIKE_SIZES and _may_be_two_things(one, other)
        if (rivals or maybe_rivals) and not told_apart(one.ink, other.ink, one.rating, other.rating):
            reported.add(second)
            remedy = "Change the silhouette of one" if rivals else "Make them one icon, or plainly two"
            message = (
                f"{_sentence_case(_called(one))} and {_called(other, 'another')} look alike at {smaller_px:.0f} px: "
                f"similarity {similarity:.2f}, where {thresholds().confusable:.2f} is too close. {remedy}."
            )
            severity = _severity_of_clash((one, other)) if rivals else "review"
            yield Finding(rule="confusable-icons", severity=severity, message=message, icons=one.rows + other.rows)


def _may_be_two_things(one: Use, other: Use) -> bool:
    """Without both functions, it takes two names: most near-copies are one icon, drawn or rendered twice."""
    if (one.function and other.function) or not (_stands_alone(one) and _stands_alone(other)):
        return False
    layer_names = {" ".join(split_name(use.icon.layer_name or "")) for use in (one, other)}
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


def _inconsistencies(analyses: Sequence[Analysis], team: Team) -> Iterator[tuple[Clash, Finding]]:
    for rule, clashes, describe in (
        ("one-icon-two-functions", shared_drawings, _two_functions),
        ("one-function-two-icons", shared_functions, _two_icons),
    ):
        uses = [use for scene, analysis in enumerate(analyses) for use in _uses(analysis, rule, scene)]
        for clash in clashes(uses, team):
            earlier, later = clash
            together = earlier.scene == later.scene
            message = describe(earlier, later, "" if together else f", in {analyses[earlier.scene].review.file},")
            rows = later.rows + earlier.rows if together else later.rows
            yield clash, Finding(rule=rule, severity=_severity_of_clash(clash), message=message, icons=rows)


def inconsistent_icons(analysis: Analysis, team: Team) -> Iterator[Finding]:
    return (finding for _, finding in _inconsistencies([analysis], team))


def inconsistent_across_scenes(analyses: Sequence[Analysis], team: Team) -> Iterator[tuple[int, Finding]]:
    """Reported in the first scene that departs from an earlier one."""
    for (earlier, later), finding in _inconsistencies(analyses, team):
        if earlier.scene != later.scene:
            yield later.scene, finding


def _severity_of_clash(clash: Clash) -> Severity:
    return "warning" if all(use.trusted and not use.is_captioned_subject for use in clash) else "review"


def _for(use: Use) -> str:
    return f'for "{use.function}"' if use.trusted else f'that is named "{use.function}"'


def _called(use: Use, unnamed: str = "this") -> str:
    name = use.function or use.icon.name
    return f'the "{name}" icon' if name else f"{unnamed} icon"


def _sentence_case(text: str) -> str:
    return text[0].upper() + text[1:]


RULES = (unclear_icon, unfamiliar_icon, confusable_icons, inconsistent_icons)
ACROSS_SCENES = (inconsistent_across_scenes,)
