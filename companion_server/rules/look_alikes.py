"""Icon-only controls that people cannot tell apart."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

import numpy as np

from companion_server.meaning.words import are_opposites, words
from companion_server.rating.likeness import alike_pairs, pixel_correlation, told_apart
from companion_server.rules.consistency import one_icon_two_functions
from companion_server.rules.rule import Design, Fault, rule
from companion_server.rules.uses import IDENTICAL, Use, are_synonyms, have_opposite_functions, share_a_word
from companion_server.rules.wording import called, sentence
from companion_server.vision.glyph import codes_of
from companion_server.vision.ink import Ink
from companion_server.vision.set_names import base_of

LIKE_SIZES = 1.3
ONE_OF_A_KIND = 0.3
CIRCULAR_ARROWS = "circular arrows"
RING_HOLE, MOST_INK_IN_HOLE = 0.2, 0.06
BARELY_DIFFER = 0.86
"""The correlation of two states' pixels from which only a detail tells them apart."""


@rule(
    "confusable-icons",
    "Confusable icons",
    "warning",
    "Two icon-only controls of one screen do different things, and are near-copies, two drawings of one subject, or "
    "states that barely differ. Conventional siblings pass. Change the silhouette of one.",
    yields_to=[one_icon_two_functions],
)
def confusable_icons(design: Design) -> Iterator[Fault]:
    controls = (use for use in design.uses if use.icon.role == "control" and use.icon.contrast is not None)
    uses = [use for use in controls if not (use.is_sample or use.icon.drawing in words().openers)]
    reported: set[Use] = set()
    for one, other, reason in (*_near_copies(uses, design.layout.density), *_of_one_subject(uses)):
        if other not in reported and one not in reported and _must_be_told_apart(one, other):
            reported.add(other)
            first, second = called(one.icon), called(other.icon)
            both = f"{first} and {second if first != second else 'the one beside it'}"
            message = sentence(f"{both} {reason}. Change the silhouette of one, or add labels.")
            yield Fault(message, one.icons + other.icons, doubtful=not (one.is_written and other.is_written))


def _near_copies(uses: list[Use], density: float) -> Iterator[tuple[Use, Use, str]]:
    sizes_px = [use.icon.box.long_side / density for use in uses]
    inks, codes = np.array([use.ink for use in uses]), codes_of([use.icon.glyph for use in uses])
    pairs = [(first, second) for first, second, _ in alike_pairs(inks, codes, sizes_px)]
    twins = Counter(chain.from_iterable(pairs))
    for first, second in pairs:
        one, other = uses[first], uses[second]
        if max(twins[first], twins[second]) > 1:
            continue  # Three of a kind are a scale or a picker, and are meant to be compared.
        if not (one.function and other.function):
            continue  # Most of these are one icon twice, or the options of one picker.
        if not (told_apart(one.ink, other.ink, one.rating, other.rating) or _are_siblings(one, other)):
            yield one, other, f"look alike at {min(sizes_px[first], sizes_px[second]):.0f} px"


def _of_one_subject(uses: list[Use]) -> Iterator[tuple[Use, Use, str]]:
    by_subject: dict[str, list[Use]] = {}
    for use in uses:
        if (kind := _kind_of(use)) and kind not in words().affordances:
            by_subject.setdefault(kind, []).append(use)
    for kind, alike in by_subject.items():
        for one, other in combinations(alike, 2):
            if not one.is_beside(other) or (one.icon.drawing_id == other.icon.drawing_id and not one.function):
                continue
            if are_opposites(one.rating.taken_for or "", other.rating.taken_for or ""):
                if pixel_correlation(one.ink, other.ink) >= BARELY_DIFFER:
                    yield one, other, "differ only in a detail"
            elif not _are_siblings(one, other) and (kind in words().look_alikes or (one.function and other.function)):
                yield one, other, f"are both {kind}" if kind in words().look_alikes else f'are both taken for "{kind}"'


def _kind_of(use: Use) -> str | None:
    """The group of look-alikes that the drawing is in, or else what it is taken for."""
    for kind, names in words().look_alikes.items():
        if sum(one.share for one in use.rating.reads_as if {one.name, base_of(one.name)} & names) >= ONE_OF_A_KIND:
            return kind if kind != CIRCULAR_ARROWS or _is_ring(use.ink) else use.rating.taken_for
    return use.rating.taken_for


def _is_ring(ink: Ink) -> bool:
    """Whether a circular arrow has an empty middle, unlike a hooked undo arrow or one around a clock's hands."""
    down, across = np.indices(ink.shape) - (len(ink) - 1) / 2
    # An arrowhead that stands above the ring makes the drawing taller than it is wide, and pushes the ring down.
    width, height = ((ink > 0.5).any(axis).sum() for axis in (0, 1))
    hole = np.hypot(down - max(height - width, 0) / 2, across) < RING_HOLE * len(ink)
    return bool(ink[hole].sum() < MOST_INK_IN_HOLE * ink.sum())


def _must_be_told_apart(one: Use, other: Use) -> bool:
    together = {icon.screen for icon in one.icons} & {icon.screen for icon in other.icons}
    first, second = (use.icon.layer and use.icon.layer.component_key for use in (one, other))
    if not together or (first and first == second) or pixel_correlation(one.ink, other.ink) >= IDENTICAL:
        return False
    if not 1 / LIKE_SIZES < one.icon.box.long_side / other.icon.box.long_side < LIKE_SIZES:
        return False
    if {one.icon.drawing, other.icon.drawing} & words().affordances and not one.is_beside(other):
        return False  # A minus or a cross gets its sense from where it stands.
    if one.function and other.function:
        return one.key != other.key and (one.is_beside(other) or not are_synonyms(one, other))
    return not (one.icon.own and other.icon.own)


def _are_siblings(one: Use, other: Use) -> bool:
    """Whether people expect the two to look alike, as bulleted and numbered lists or the two rotations do."""
    if one.function and other.function and (share_a_word(one, other) or have_opposite_functions(one, other)):
        return True
    names = {one.rating.taken_for, other.rating.taken_for}
    if len(names) == 2 and any(names <= siblings for siblings in words().siblings):
        return True
    if names & {"undo", "redo"} and pixel_correlation(one.ink, other.ink[:, ::-1]) >= BARELY_DIFFER:
        return True  # Its mirror image is the other of the two, whatever we take that for.
    ours, theirs = (use.icon.match.name.replace("-", " ") if use.icon.match else "" for use in (one, other))
    return not (one.function and other.function) and are_opposites(ours, theirs)
