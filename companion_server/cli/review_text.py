"""A Review as text for people. The findings come last, where a terminal leaves the eye."""

import shutil
import textwrap
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from click import style, unstyle
from msgspec.structs import replace

from companion_server.cli.output import printable
from companion_server.cli.rating_text import LEVEL_COLOURS
from companion_server.core.geometry import Box
from companion_server.results.keys import Recurrence, recurrences, sameness
from companion_server.results.ratings import in_tenths, level_of
from companion_server.results.review import Finding, Icon, Review, judged_for_meaning
from companion_server.text.phrasing import counted

MAX_WIDTH = 120
FULL_TABLE_WIDTH = 100
MIN_WRAP = 14
MAX_PLACES = 4
MAX_CELL = 20

SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "review": "blue", "to do": "cyan"}


def of_review(review: Review, *, with_icons: bool, shared: Container[tuple[str, str]] = ()) -> str:
    """One design's review.

    `shared` holds the `sameness` of findings that other files have too, which `of_run` lists.
    """
    name = style(printable(review.file), bold=True)
    new = [finding for finding in review.findings if not finding.known]
    findings = [list(_finding(one, _where(one, review))) for one in new if sameness(one) not in shared]
    summary = _summary(review.icons, new, known=len(review.findings) - len(new))
    if len(findings) < len(new):
        summary += _dim(f" {len(new) - len(findings):,} listed below.")
    if not with_icons:
        return "\n".join([f"{name}  {summary}", *(line for lines in findings for line in lines), *[""] * any(findings)])
    heading = f"{name}  {_dim(f'{review.width:.0f} x {review.height:.0f}')}"
    parts = [[heading], list(_icons(review)), list(_controls(review)), *findings, [summary]]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def shared_in(reviews: Sequence[Review]) -> set[tuple[str, str]]:
    return {sameness(finding) for finding, holders in _recurrences(reviews, known=False) if len(holders) > 1}


def of_run(reviews: Sequence[Review], unread: int) -> str:
    """The findings that several files have, and a summary that counts each of them once."""
    new = _recurrences(reviews, known=False)
    lines: list[str] = []
    for finding, holders in sorted(new, key=lambda one: list(SEVERITY_COLOURS).index(_kind_of(one.finding))):
        if len(holders) > 1:
            files = "" if finding.chore else ": " + ", ".join(review.file for review in holders)
            lines += _finding(finding, f"{finding.rule}, in {counted(len(holders), 'file')}{files}")
    icons, known = [icon for review in reviews for icon in review.icons], len(_recurrences(reviews, known=True))
    summary = _summary(icons, [one.finding for one in new], known=known, is_whole=not unread)
    summary = f"{style(counted(len(reviews), 'file'), bold=True)}, {summary}"
    if unread:
        summary += f" {style(counted(unread, 'file'), fg='red')} could not be read."
    return "\n".join(["", style("In several files", bold=True), *lines, "", summary] if lines else [summary])


def _recurrences(reviews: Sequence[Review], *, known: bool) -> list[Recurrence]:
    return recurrences(replace(one, findings=[f for f in one.findings if f.known == known]) for one in reviews)


def _summary(icons: Sequence[Icon], new: Sequence[Finding], *, known: int, is_whole: bool = True) -> str:
    """The counts of icons and findings.

    It says "no faults" only when everything was looked at, and the baseline let nothing pass.
    """
    all_clear = style("no new faults" if known else "no faults", fg="green")
    sentences = [f"{_count(icons)}: {_tally(new, all_clear if is_whole else 'nothing to fix in what was read')}"]
    sentences += [f"{known:,} in the baseline."] if known else []
    sentences += [f"{judged_for_meaning(icons):,} judged for meaning."] if icons else []
    return " ".join(sentences)


def _count(icons: Sequence[Icon]) -> str:
    decorations = sum(icon.role == "decoration" for icon in icons)
    judged = counted(len(icons) - decorations, "icon")
    return f"{judged} and {counted(decorations, 'decoration')}" if decorations else judged


def _kind_of(finding: Finding) -> str:
    return "to do" if finding.chore else finding.severity


def _tally(findings: Sequence[Finding], all_clear: str) -> str:
    counts = Counter(map(_kind_of, findings))
    phrases = {
        "error": counted(counts["error"], "error"),
        "warning": counted(counts["warning"], "warning"),
        "review": f"{counts['review']:,} worth a look",
        "to do": f"{counts['to do']:,} to do",
    }
    parts = [] if counts["error"] or counts["warning"] else [all_clear]
    parts += [style(phrase, fg=SEVERITY_COLOURS[kind]) for kind, phrase in phrases.items() if counts[kind]]
    return f"{', '.join(parts)}."


def _where(finding: Finding, review: Review) -> str:
    places = [
        *(f"{review.icons[index].name or 'icon'} at {_at(review.icons[index].box)}" for index in finding.icons),
        *(f'"{review.controls[index].label}" at {_at(review.controls[index].box)}' for index in finding.controls),
        *(f"tooltip at {_at(review.tooltips[index].box)}" for index in finding.tooltips),
    ]
    if len(places) > MAX_PLACES:
        places[MAX_PLACES - 1 :] = [f"and {len(places) - MAX_PLACES + 1} more"]
    return f"{finding.rule}: {'; '.join(places)}" if places and not finding.chore else finding.rule


def _finding(finding: Finding, where: str) -> Iterator[str]:
    kind = _kind_of(finding)
    label = style(f"  {kind:<9}", fg=SEVERITY_COLOURS[kind], bold=True)
    indent = len(unstyle(label))
    fix = _wrapped(f"Fix: {finding.fix.text}", indent) if finding.fix else []
    for line in [*_wrapped(finding.message, indent), *fix, *map(_dim, _wrapped(where, indent))]:
        yield label + line
        label = " " * indent


def _icons(review: Review) -> Iterator[str]:
    """A row for each icon, or for all the repeats of which the same would be said."""
    alike: defaultdict[tuple[object, ...], list[Icon]] = defaultdict(list)
    for index, icon in enumerate(review.icons):
        first = index if icon.repeat_of is None else icon.repeat_of
        alike[first, icon.name, icon.tooltip, icon.rating and icon.rating.function].append(icon)
    rows = [_icon_row(icons[0], len(icons)) for icons in alike.values()]
    if rows:
        table = [["Icon", "At", "Meant as", "Semantics", "Familiarity", "Tooltip"], *rows]
        headings, *rows = ([name, *rest] for name, _, *rest in table) if _is_narrow() else table
        yield from _table(headings, rows)
        yield _dim("  Scores are estimates from 1 to 5. Semantics needs a label, title or name.")


def _icon_row(icon: Icon, count: int) -> list[str]:
    rating = icon.rating
    return [
        (_cell(icon.name) if icon.name else _dim("unsure")) + (_dim(f" x{count}") if count > 1 else ""),
        _dim(_at(icon.box)),
        _cell(rating.function or "") if rating else "",
        _score(rating.semantics if rating else None),
        _score(rating.familiarity if rating else None),
        icon.tooltip or "",
    ]


def _controls(review: Review) -> Iterator[str]:
    pairs = dict.fromkeys((control.label, control.infotip) for control in review.controls)
    if rows := [[_cell(label), infotip] for label, infotip in pairs if infotip]:
        yield from _table(["Text control", "Infotip"], rows)


def _table(headings: list[str], rows: list[list[str]]) -> Iterator[str]:
    """The lines of a table whose last column is plain text, and wraps."""
    widths = [max(len(unstyle(row[column])) for row in (headings, *rows)) for column in range(len(headings) - 1)]

    def padded(cells: list[str]) -> str:
        return "  " + "".join(
            cell + " " * (width + 2 - len(unstyle(cell))) for cell, width in zip(cells, widths, strict=False)
        )

    yield _dim(padded(headings) + headings[-1])
    for row in rows:
        start = padded(row)
        indent = len(unstyle(start))
        yield (start + f"\n{' ' * indent}".join(_wrapped(row[-1], indent))).rstrip()


def _wrapped(text: str, indent: int) -> list[str]:
    return textwrap.wrap(printable(text), max(_width() - indent, MIN_WRAP), break_on_hyphens=False)


def _width() -> int:
    return min(shutil.get_terminal_size((MAX_WIDTH, 0)).columns, MAX_WIDTH)


def _is_narrow() -> bool:
    """Whether the terminal is too narrow for the icons' places and levels."""
    return _width() < FULL_TABLE_WIDTH


def _cell(text: str) -> str:
    text = printable(text)
    return text if len(text) <= MAX_CELL else f"{text[: MAX_CELL - 3]}..."


def _score(score: float | None) -> str:
    if score is None:
        return _dim("-")
    level = level_of(score)
    return style(in_tenths(score) if _is_narrow() else f"{in_tenths(score)} {level}", fg=LEVEL_COLOURS.get(level))


def _at(box: Box) -> str:
    return f"{round(box.x)}, {round(box.y)}"


def _dim(text: str) -> str:
    return style(text, dim=True)
