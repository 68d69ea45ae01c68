"""Rules for the tooltips that a design already holds, drawn or attached as titles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion_server.analysis import Analysis
from companion_server.results.review import Control, Finding, Icon, Severity
from companion_server.store.team import Team
from companion_server.text.labels import clean_label, is_placeholder
from companion_server.text.words import DETERMINERS, key_of, word_set, words_of
from companion_server.tips.existing import attached_text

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
    """A tooltip's text, with the places in the Review of the tooltip and of what it belongs to."""

    text: str
    subject: Icon | Control | None
    icon: int | None
    control: int | None
    tooltip: int | None = None


def placeholder_tooltip(analysis: Analysis, team: Team) -> Iterator[Finding]:
    """One finding for all that can be filled, and one for those whose control is unknown."""
    waiting = [written for written in _written_in(analysis) if not written.text or is_placeholder(written.text)]
    if fillable := [written for written in waiting if written.subject]:
        message = f"{_still_say(fillable)} Fill tooltips writes the real text."
        yield _finding("placeholder-tooltip", "warning", message, fillable)
    if adrift := [written for written in waiting if not written.subject]:
        message = f"{_still_say(adrift)} The control is unknown, so write the text yourself."
        yield _finding("placeholder-tooltip", "review", message, adrift)


def echo_tooltip(analysis: Analysis, team: Team) -> Iterator[Finding]:
    """Only drawn tooltips count: a title that repeats the label is a correct accessible name."""
    groups: defaultdict[str, list[_Written]] = defaultdict(list)
    for written in _written_in(analysis):
        label = _visible_label(written.subject)
        if label and written.tooltip is not None and _gist(written.text) == _gist(label) and not is_placeholder(label):
            groups[label].append(written)
    for label, group in groups.items():
        tip = group[0].subject and group[0].subject.tip
        better = f', such as "{tip.infotip}"' if tip and tip.infotip else "."
        message = (
            f'The tooltip "{group[0].text}" only repeats the label "{label}". Remove it, or say what happens{better}'
        )
        yield _finding("echo-tooltip", "warning", message, group)


def inconsistent_tooltip(analysis: Analysis, team: Team) -> Iterator[Finding]:
    return (finding for _, finding in _inconsistencies([analysis]))


def inconsistent_across_scenes(analyses: Sequence[Analysis], team: Team) -> Iterator[tuple[int, Finding]]:
    """What `inconsistent_tooltip` cannot see in any one scene."""
    alone = {
        (scene, *one.icons, *one.controls) for scene, each in enumerate(analyses) for _, one in _inconsistencies([each])
    }
    return (
        (scene, one) for scene, one in _inconsistencies(analyses) if (scene, *one.icons, *one.controls) not in alone
    )


def _still_say(group: Sequence[_Written]) -> str:
    if len(group) == 1:
        return f'A tooltip still says "{group[0].text}".'
    return f'{len(group):,} tooltips still hold placeholder text, such as "{group[0].text}".'


def _inconsistencies(analyses: Sequence[Analysis]) -> Iterator[tuple[int, Finding]]:
    """Like controls whose tooltips word the same act differently. Those that differ from the commonest are reported."""
    groups: defaultdict[tuple[str, ...], defaultdict[str, list[tuple[int, _Written]]]]
    groups = defaultdict(lambda: defaultdict(list))
    for scene, analysis in enumerate(analyses):
        for written in _written_in(analysis):
            subject = written.subject
            name = subject and (_visible_label(subject) or (subject.name if isinstance(subject, Icon) else None))
            if name and words_of(written.text) and not is_placeholder(written.text):
                groups[key_of(name), *_meaning(written.text)][written.text].append((scene, written))
    for by_text in groups.values():
        usual = Counter({text: len(uses) for text, uses in by_text.items()}).most_common(1)[0][0]
        for text, uses in by_text.items():
            for scene in dict.fromkeys(scene for scene, _ in uses) if text != usual else ():
                message = f'This tooltip says "{text}", and the same control elsewhere says "{usual}". Use one wording.'
                here = [written for place, written in uses if place == scene]
                yield scene, _finding("inconsistent-tooltip", "warning", message, here)


def _meaning(text: str) -> list[str]:
    """The same for "Delete the invoice" and "Remove invoice", and another for "Delete customer"."""
    return [next((min(act) for act in _SAME_ACT if word in act), word) for word in _gist(text)]


def _gist(text: str) -> list[str]:
    # A shortcut in a tooltip is worth having, so it stays.
    words = words_of(text if "+" in text or "⌘" in text else clean_label(text))
    return [word for word in words if word not in _FILLER]


def _visible_label(subject: Icon | Control | None) -> str | None:
    return subject.label if subject and (isinstance(subject, Control) or subject.role == "labelled") else None


def _written_in(analysis: Analysis) -> Iterator[_Written]:
    review = analysis.review
    for place, one in enumerate(review.tooltips):
        control = review.controls[one.control] if one.control is not None else None
        yield _Written(
            one.text, review.icons[one.icon] if one.icon is not None else control, one.icon, one.control, place
        )
    drawn_for = {tooltip.icon for tooltip in review.tooltips}
    for place, (icon, layer) in enumerate(zip(review.icons, analysis.layers, strict=True)):
        attached = layer.title_holder().title if layer else ""
        title = attached if is_placeholder(attached) else attached_text(layer)[0]
        if title and icon.role != "decoration" and place not in drawn_for:
            yield _Written(title, icon, place, None)


def _finding(rule: str, severity: Severity, message: str, about: Iterable[_Written]) -> Finding:
    places = zip(*((one.icon, one.control, one.tooltip) for one in about), strict=True)
    icons, controls, tooltips = ([place for place in dict.fromkeys(kind) if place is not None] for kind in places)
    return Finding(rule=rule, severity=severity, message=message, icons=icons, controls=controls, tooltips=tooltips)


RULES = (placeholder_tooltip, echo_tooltip, inconsistent_tooltip)
ACROSS_SCENES = (inconsistent_across_scenes,)
