"""What a printed report holds, in reading order."""

from collections.abc import Iterable, Iterator

from companion_server.edits.icon_set import map_card
from companion_server.protocol.replies import CheckedDesign
from companion_server.reports.blocks import (
    Block,
    Picture,
    cover,
    entry,
    heading,
    mockup,
    rated_icon,
    reference_row,
    remark,
)
from companion_server.reports.contents import Report
from companion_server.results.ratings import SetReview
from companion_server.results.review import Finding, Icon, Review

_SCORES = ("Semantics", "Familiarity")


def blocks_of(report: Report) -> Iterator[Block]:
    yield cover(report)
    yield from _section("Left out", map(remark, report.left_out))
    for design in report.designs:
        if design.review:
            yield from _design(design, design.review, named=len(report.designs) > 1)
    if report.icon_set:
        yield from _icon_set(report.icon_set)
    rows = (reference_row(one.function, one.references) for one in report.references)
    yield from _section("References for the icons rated below Good", rows)
    yield from _section("How to read this report", map(remark, report.notes))


def _section(title: str, blocks: Iterable[Block], columns: tuple[str, ...] = ()) -> list[Block]:
    """An empty section is left out."""
    head, body = heading(title, columns=columns), list(blocks)
    for block in body:
        block.table_head = head if columns else None
    return [head, *body] if body else []


def _design(design: CheckedDesign, review: Review, *, named: bool) -> Iterator[Block]:
    if named:
        yield heading(review.file, major=True)
    yield mockup(design)

    numbers = [marked.number for marked in design.overlay.findings] if design.overlay else []
    numbered = list(zip(numbers, (finding for finding in review.findings if not finding.chore), strict=True))
    faults = [_finding(review, finding, number) for number, finding in numbered if finding.severity != "review"]
    doubts = [_finding(review, finding, number) for number, finding in numbered if finding.severity == "review"]
    yield from _section("To fix", faults or [remark("There are no errors or warnings.")])
    yield from _section("Worth a look", doubts)
    yield from _section("Chores", (entry(_title(one.rule), one.message, []) for one in review.findings if one.chore))

    icons = [icon for icon in review.icons if icon.role != "decoration"]
    rated = {(icon.name, _thumbnail(review, icon), icon.rating.function): icon.rating for icon in icons if icon.rating}
    rows = (rated_icon(_title(name or "unknown icon"), png, rating) for (name, png, _), rating in rated.items())
    yield from _section("Icons", rows, _SCORES)

    tips = [(icon.tip, _thumbnail(review, icon)) for icon in icons] + [(one.tip, None) for one in review.controls]
    wordings = dict.fromkeys((tip.tooltip, tip.infotip or "", png) for tip, png in tips if tip and (png or tip.infotip))
    yield from _section("Suggested tooltips", (entry(tooltip, infotip, [png]) for tooltip, infotip, png in wordings))


def _finding(review: Review, finding: Finding, number: int) -> Block:
    pngs = list(dict.fromkeys(_thumbnail(review, review.icons[index]) for index in finding.icons))
    return entry(_title(finding.rule), finding.message, pngs[:2], (number, finding.severity))


def _thumbnail(review: Review, icon: Icon) -> bytes | None:
    return icon.thumbnail if icon.repeat_of is None else icon.thumbnail or review.icons[icon.repeat_of].thumbnail


def _title(name: str) -> str:
    words = name.replace("-two-", ", two ").replace("-", " ")
    return words[:1].upper() + words[1:]


def _icon_set(review: SetReview) -> Iterator[Block]:
    pngs = [icon.thumbnail or b"" for icon in review.icons]
    pairs = [
        entry(f"{pair.similarity:.0%} alike", pair.message, [pngs[index] for index in pair.icons])
        for pair in review.confusable
    ]
    yield from _section("Look alike", pairs or [remark(f"No two icons look alike at {review.size_px:g} px.")])
    yield from _section("Odd ones out", (entry(_title(odd.trait), odd.message, [pngs[odd.icon]]) for odd in review.odd))
    yield _map(review, pngs)
    yield from _section("Icons", (rated_icon(icon.name, icon.thumbnail, icon.rating) for icon in review.icons), _SCORES)


def _map(review: SetReview, pngs: list[bytes]) -> Block:
    block = Block()
    card = map_card(review, pngs, block.size, block.width / block.size)
    block.skip(1.6)
    block.picture = Picture(card.shapes, 0, block.height, 1)
    block.height += card.height
    return block
