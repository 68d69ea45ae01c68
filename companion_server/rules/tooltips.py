"""Rules for the tooltips that a design already holds, drawn or attached as titles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion_server.analysis import Subject
from companion_server.layout.records import AnyControl, DrawnTooltip, PlacedIcon
from companion_server.layout.wrappers import attached_text, title_holder
from companion_server.rules.rule import Design, Fault, rule
from companion_server.text.labels import clean_tooltip, has_shortcut
from companion_server.text.placeholders import is_placeholder, is_placeholder_tooltip
from companion_server.text.words import DETERMINERS, key_of, word_set, words_of

_FILLER = DETERMINERS | word_set("click tap press here to button")
_SAME_ACT = (
    word_set("delete remove erase trash discard"),
    word_set("edit modify change"),
    word_set("add new create"),
    word_set("search find"),
    word_set("settings preferences options"),
    word_set("close dismiss"),
    word_set("refresh reload"),
)


class _Written(NamedTuple):
    """A tooltip's text, its control where that is known, and its bubble unless it is an attached title."""

    text: str
    owner: AnyControl | None
    drawn: DrawnTooltip | None = None

    @property
    def is_placeholder(self) -> bool:
        return self.drawn.placeholder if self.drawn else is_placeholder_tooltip(self.text)


@rule(
    "placeholder-tooltip",
    "Placeholder tooltip",
    "warning",
    'A tooltip still says "Tooltip", lorem ipsum or the like. Fill tooltips, or write the text.',
)
def placeholder_tooltip(design: Design) -> Iterator[Fault]:
    """One finding for all that can be filled, and one for those whose control is unknown."""
    waiting = [written for written in _written_in(design) if written.is_placeholder]
    if fillable := [written for written in waiting if written.owner]:
        yield Fault(f"{_still_say(fillable)} Fill tooltips writes the real text.", _subjects_of(fillable))
    if adrift := [written for written in waiting if not written.owner]:
        message = f"{_still_say(adrift)} The control is unknown, so write the text yourself."
        yield Fault(message, _subjects_of(adrift), doubtful=True)


@rule(
    "echo-tooltip",
    "Tooltip repeats its label",
    "warning",
    "A drawn tooltip only repeats its control's visible label. Remove it, add the shortcut, or say what happens.",
)
def echo_tooltip(design: Design) -> Iterator[Fault]:
    """Only drawn tooltips count: a title that repeats the label is a correct accessible name."""
    groups: defaultdict[str, list[_Written]] = defaultdict(list)
    for written in _written_in(design):
        label = written.owner and written.owner.label
        is_echo = label and _gist(written.text) == _gist(label) and not has_shortcut(written.text)
        if label and is_echo and written.drawn and not is_placeholder(label):
            groups[label].append(written)
    for label, group in groups.items():
        text, owner, _ = group[0]
        tip = owner and design.analysis.tips.get(owner)
        better = f', such as "{tip.infotip}"' if tip and tip.infotip else "."
        message = f'The tooltip "{text}" only repeats the label "{label}". Remove it, or say what happens{better}'
        yield Fault(message, _subjects_of(group))


def _inconsistent_between(designs: Sequence[Design]) -> Iterator[tuple[Design, Fault]]:
    alone = {tuple(fault.subjects) for design in designs for _, fault in _inconsistencies([design])}
    return ((design, fault) for design, fault in _inconsistencies(designs) if tuple(fault.subjects) not in alone)


@rule(
    "inconsistent-tooltip",
    "Inconsistent tooltips",
    "warning",
    'Like controls word one act differently ("Delete item", "Remove item"), in one design or across a run. '
    "Use the commonest wording.",
    across=_inconsistent_between,
)
def inconsistent_tooltip(design: Design) -> Iterator[Fault]:
    return (fault for _, fault in _inconsistencies([design]))


def _still_say(group: Sequence[_Written]) -> str:
    if len(group) == 1:
        return f'A tooltip still says "{group[0].text}".'
    return f'{len(group):,} tooltips still hold placeholder text, such as "{group[0].text}".'


def _inconsistencies(designs: Sequence[Design]) -> Iterator[tuple[Design, Fault]]:
    """Like controls whose tooltips word the same act differently. Those that differ from the commonest are reported."""
    groups: defaultdict[tuple[str, ...], defaultdict[str, list[tuple[Design, _Written]]]]
    groups = defaultdict(lambda: defaultdict(list))
    for design in designs:
        for written in _written_in(design):
            owner = written.owner
            name = owner and (owner.label or (owner.name if isinstance(owner, PlacedIcon) else None))
            if name and words_of(written.text) and not written.is_placeholder:
                groups[key_of(name), *_meaning(written.text)][clean_tooltip(written.text)].append((design, written))
    for by_text in groups.values():
        usual = Counter({text: len(uses) for text, uses in by_text.items()}).most_common(1)[0][0]
        for text, uses in by_text.items():
            for design in dict.fromkeys(design for design, _ in uses) if text != usual else ():
                message = f'This tooltip says "{text}", and the same control elsewhere says "{usual}". Use one wording.'
                yield design, Fault(message, _subjects_of(written for holder, written in uses if holder is design))


def _meaning(text: str) -> list[str]:
    """Words that are the same for "Delete the invoice" and "Remove invoice", and differ for "Delete customer"."""
    return [next((min(act) for act in _SAME_ACT if word in act), word) for word in _gist(text)]


def _gist(text: str) -> list[str]:
    return [word for word in words_of(clean_tooltip(text)) if word not in _FILLER]


def _written_in(design: Design) -> Iterator[_Written]:
    layout = design.layout
    yield from (_Written(tooltip.text, layout.owners.get(tooltip), tooltip) for tooltip in layout.tooltips)
    for icon in layout.icons:
        attached = title_holder(icon.layer).title if icon.layer else ""
        title = attached if is_placeholder_tooltip(attached) else attached_text(icon.layer)[0]
        if title and icon.role != "decoration" and not icon.tooltips:
            yield _Written(title, icon)


def _subjects_of(group: Iterable[_Written]) -> list[Subject]:
    return [subject for written in group for subject in (written.owner, written.drawn) if subject]
