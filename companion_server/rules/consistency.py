"""One drawing for two functions, and two drawings for one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from companion_server.meaning.words import are_opposites, are_states, words
from companion_server.rating.likeness import pixel_correlation
from companion_server.rating.stored import thresholds
from companion_server.rules.library import not_in_library, wrong_library_icon
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.uses import (
    IDENTICAL,
    Use,
    are_synonyms,
    same_drawing,
    share_a_word,
)
from companion_server.wanted import OtherIcon

REAL_READING = 0.2
"""A fainter reading only echoes how icon sets name things: a star reads faintly as a heart, through "favorite"."""


class _Clash(NamedTuple):
    group_of: Callable[[Use], Hashable]
    """Only uses of one group can clash."""
    holds: Callable[[Use, Use], bool]
    describe: Callable[[Use, Use, str], str]
    """The message, from the earlier use, the later one, and the earlier one's design if that is another."""
    instead: Callable[[Use, Use], Sequence[str]]
    """What the use at fault should depict, given that use and the other."""

    def pairs(self, uses: Iterable[Use]) -> Iterator[tuple[Use, Use]]:
        """Each use with the first that it clashes with. Repeats are not kept, so a run of many files stays quick."""
        groups: dict[Hashable, list[Use]] = defaultdict(list)
        for use in (use for use in uses if use.function):
            earlier = groups[self.group_of(use)]
            if not any(other.key == use.key and same_drawing(other, use) for other in earlier):
                if rival := next((other for other in earlier if self.holds(other, use)), None):
                    yield rival, use
                earlier.append(use)

    def within(self, design: Design) -> Iterator[Fault]:
        for earlier, later in self.pairs(design.uses):
            wrong = _at_fault(later, earlier)
            icons = [icon for use in wrong for icon in use.icons]
            wanted = self._wanted(wrong[0], earlier if wrong[0] is later else later) if len(wrong) == 1 else None
            yield Fault(self.describe(earlier, later, ""), icons, _is_doubtful(earlier, later), wanted)

    def between(self, designs: Sequence[Design]) -> Iterator[tuple[Design, Fault]]:
        """The clashes across designs, each reported in the first design that departs from an earlier one."""
        design_of = {use: design for design in designs for use in design.uses}
        told = {_gist_of(pair) for design in designs for pair in self.pairs(design.uses)}
        for earlier, later in self.pairs(design_of):
            is_new = earlier.analysis is not later.analysis and _gist_of((earlier, later)) not in told
            if is_new and not later.is_teams_own:
                message = self.describe(earlier, later, f", in {earlier.analysis.scene.name},")
                wanted = self._wanted(later, earlier) if later in _at_fault(later, earlier) else None
                yield design_of[later], Fault(message, later.icons, _is_doubtful(earlier, later), wanted)

    def _wanted(self, wrong: Use, right: Use) -> OtherIcon | None:
        subjects = [subject for subject in self.instead(wrong, right) if subject and subject != wrong.icon.drawing]
        return OtherIcon(subjects) if subjects else None


def _gist_of(clash: Iterable[Use]) -> Hashable:
    """What stays the same when another screen shows the clash with an item selected."""
    return frozenset((use.key, use.rating.taken_for) for use in clash)


def _at_fault(*uses: Use) -> list[Use]:
    """The uses to blame: both, unless one is plainly right and the other plainly not."""
    right = [use for use in uses if use.is_teams_own or use.fits]
    wrong = [use for use in uses if use not in right]
    is_plain = len(right) == 1 and (right[0].is_teams_own or wrong[0].misfits)
    return wrong if is_plain else [*uses]


def _is_doubtful(one: Use, other: Use) -> bool:
    is_plain = one.is_beside(other) or not (one.is_captioned_subject or other.is_captioned_subject)
    both_fit = one.icon.label and other.icon.label and one.fits and other.fits
    return not (one.is_written and other.is_written and is_plain) or bool(both_fit)


def _shares_drawing(one: Use, other: Use) -> bool:
    """Side by side, one drawing cannot tell two functions apart. Further apart it can, if it does for both."""
    if one.key == other.key or not same_drawing(one, other) or (one.is_teams_own and other.is_teams_own):
        return False
    if not (one.is_written and other.is_written):
        return False  # A layer is often named after its drawing, or after an earlier one.
    if one.icon.contrast is None and one.icon.label:
        return False  # Such as the icon of the app or the kind of file that each row belongs to.
    is_beside = one.is_beside(other)
    if one.icon.role == other.icon.role == "control" and one.analysis is other.analysis:
        if pixel_correlation(one.ink, other.ink) < IDENTICAL:
            return False  # They differ, if only by a dot, which makes them look-alikes.
        if is_beside:
            return one.is_to_depict or other.is_to_depict  # Nothing else tells them apart.
    if not (one.is_to_depict and other.is_to_depict) or share_a_word(one, other):
        return False
    if one.is_captioned_subject and other.is_captioned_subject and one.icon.drawing in words().kinds_of_content:
        return False
    if not is_beside:
        return one.misfits != other.misfits
    # A cross closes, clears and removes.
    return not (one.fits and other.fits and (one.icon.drawing in words().affordances or are_synonyms(one, other)))


def _two_functions(earlier: Use, later: Use, elsewhere: str) -> str:
    wrong = _at_fault(later, earlier)
    usual = [subject for subject in wrong[0].rating.usual if subject != wrong[0].icon.drawing]
    remedy = "Give each function an icon of its own."
    if len(wrong) == 1 and usual:
        remedy = f'Give "{wrong[0].function}" its own: it is usually drawn as "{usual[0]}".'
    return f'One icon stands for both "{later.function}" and{elsewhere} "{earlier.function}". {remedy}'


_ONE_DRAWING = _Clash(
    lambda use: use.icon.drawing, _shares_drawing, _two_functions, lambda wrong, _: wrong.rating.usual
)


@rule(
    "one-icon-two-functions",
    "One icon, two functions",
    "warning",
    "One drawing stands for two unrelated functions, in one design or across a run. Give each its own icon.",
    across=_ONE_DRAWING.between,
    yields_to=[wrong_library_icon],
)
def one_icon_two_functions(design: Design) -> Iterator[Fault]:
    return _ONE_DRAWING.within(design)


def _differs_in_subject(one: Use, other: Use) -> bool:
    """Two styles or states of one subject are no clash, and a drawing that is simply wrong is another rule's."""
    ours, theirs = one.rating.taken_for, other.rating.taken_for
    if not (ours and theirs and one.is_surely_read and other.is_surely_read):
        return False
    if one.is_teams_own and other.is_teams_own:
        return False
    if {ours, theirs} <= words().plain_marks:
        return False  # Such as an arrow and a chevron.
    if one.misfits or other.misfits or one.icon.glyph.look @ other.icon.glyph.look >= thresholds().confusable:
        return False
    if any(use.is_sample or not (use.is_to_depict or use.fits) for use in (one, other)):
        return False
    readings = ({read.name for read in use.rating.reads_as if read.share >= REAL_READING} for use in (one, other))
    is_variant = ours.split()[0] == theirs.split()[0] or are_opposites(ours, theirs) or are_states(ours, theirs)
    return not (set.intersection(*readings) or is_variant)


def _two_icons(earlier: Use, later: Use, elsewhere: str) -> str:
    return (
        f'"{later.function}" is drawn both as "{later.rating.taken_for}" and{elsewhere} as '
        f'"{earlier.rating.taken_for}". Use one icon for it throughout.'
    )


_ONE_FUNCTION = _Clash(
    lambda use: use.key, _differs_in_subject, _two_icons, lambda _, right: [right.rating.taken_for or ""]
)


@rule(
    "one-function-two-icons",
    "One function, two icons",
    "warning",
    "One function is drawn as two subjects, in one design or across a run. Use one icon throughout.",
    across=_ONE_FUNCTION.between,
    yields_to=[wrong_library_icon, not_in_library],
)
def one_function_two_icons(design: Design) -> Iterator[Fault]:
    return _ONE_FUNCTION.within(design)
