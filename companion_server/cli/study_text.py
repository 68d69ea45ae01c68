"""A study's results and the predictors' trials, for people."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import PureWindowsPath

import click

from companion_server.cli.output import printable
from companion_server.cli.rating_text import LEVEL_COLOURS
from companion_server.studies.records import FEWEST_RATERS, FOLDS, StudyFit, Trial
from companion_server.studies.screening import Reason
from companion_server.studies.summary import IconResult, Summary, Tally
from companion_server.text.phrasing import counted

NAME_COLUMNS = 28
NAMED_RATERS = 8

_BARS = "·▁▂▃▄▅▆▇█"
_REASONS: dict[Reason, str] = {
    "contradictory": "contradicted themselves on a repeated icon",
    "same-rating": "gave every icon the same rating",
    "unfinished": "did not rate all their icons",
}
_VERDICTS = {
    "used": "used",
    "no-clear-win": "no clear win",
    "too-few-raters": f"needs {FEWEST_RATERS} raters",
    "too-few-icons": f"needs {FOLDS} icons",
}


def heading(summary: Summary) -> str:
    raters = f"{counted(summary.raters['everyone'], 'rater')} kept, {len(summary.dropped):,} dropped"
    return f"{summary.name}: {counted(len(summary.icons), 'icon')}, {raters}."


def imported(summary: Summary, added: int, known: int) -> str:
    already = f" ({known:,} had been imported before)" if known else ""
    return "\n".join((f"Added {counted(added, 'rater')}{already}.", heading(summary), *_dropped(summary)))


def in_use(fit: StudyFit) -> str:
    by_audience = groupby(fit.predictors, lambda predictor: predictor.audience)
    used = [f"{audience} ({', '.join(one.score for one in own)})" for audience, own in by_audience]
    if not used:
        return "No predictor clearly beats the default, so scores stay the default estimates."
    return f"Scores are now predicted from your studies for: {', '.join(used)}."


def results(summary: Summary) -> Iterator[str]:
    yield heading(summary)
    yield from _dropped(summary)
    if not summary.raters[summary.audience]:
        yield f"There are no answers to show{'' if summary.audience == 'everyone' else f' from {summary.audience}'}."
        return
    yield "Audiences: " + ", ".join(f"{audience} {count:,}" for audience, count in summary.raters.items()) + "."
    icons = sorted(summary.icons, key=lambda icon: icon.semantics.mean if icon.semantics else math.inf)
    names = [(_cut(icon.function), _cut(PureWindowsPath(icon.file).name)) for icon in icons]
    titles = ("Function", "Icon")
    widths = [max(map(len, column)) for column in zip(titles, *names, strict=True)]
    scores = [f"Raters  {'Semantics':<19}  {'Familiarity':<19}  Function known", *map(_scores, icons)]
    yield ""
    for (function, file), line in zip([titles, *names], scores, strict=True):
        yield f"{function:<{widths[0]}}  {file:<{widths[1]}}  {line}".rstrip()
    yield f"\nRatings by {summary.audience}: the mean, the level that most chose, and the spread from 1 to 5."


def _cut(text: str) -> str:
    text = printable(text)
    return text if len(text) <= NAME_COLUMNS else f"{text[: NAME_COLUMNS - 1]}…"


def _scores(icon: IconResult) -> str:
    if not (icon.semantics and icon.familiarity):
        return f"{0:>6}"
    known = f"{icon.function_familiarity.mean:.1f}" if icon.function_familiarity else ""
    return f"{sum(icon.semantics.counts):>6}  {_tallied(icon.semantics)}  {_tallied(icon.familiarity)}  {known}"


def _tallied(tally: Tally) -> str:
    spread = "".join(_BARS[math.ceil(count / max(tally.counts) * (len(_BARS) - 1))] for count in tally.counts)
    return f"{tally.mean:.1f} {click.style(f'{tally.level:<9}', fg=LEVEL_COLOURS.get(tally.level))} {spread}"


def _dropped(summary: Summary) -> Iterator[str]:
    for reason, count in Counter(summary.dropped.values()).most_common():
        raters = [printable(rater) for rater, own in summary.dropped.items() if own == reason]
        yield f"  {count:,} {_REASONS[reason]}: {', '.join(raters[:NAMED_RATERS])}{', ...' * (count > NAMED_RATERS)}"


def trials(fit: StudyFit) -> Iterator[str]:
    yield f"{'Audience':<10}  {'Score':<11}  Raters  Icons  {'Precision':<12}  {'Recall':<12}  {'Error':<12}  Predictor"
    for trial in fit.trials:
        verdict = click.style(_VERDICTS[trial.verdict], fg="green" if trial.verdict == "used" else None)
        subject = f"{trial.audience:<10}  {trial.score:<11}  {trial.raters:>6}  {trial.icons:>5}"
        yield f"{subject}  {_figures(trial):<40}  {verdict}"
    yield f"\nDefault -> predictor, over {FOLDS} folds split by icon. Error is from the raters' mean, in levels."
    yield in_use(fit)


def _figures(trial: Trial) -> str:
    if not (trial.default and trial.predictor):
        return ""
    return "  ".join(
        f"{getattr(trial.default, figure):.2f} -> {getattr(trial.predictor, figure):.2f}"
        for figure in ("precision", "recall", "error")
    )
