"""What a printed report holds, in reading order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion_server.edits.icon_set import map_card
from companion_server.protocol.replies import CheckedDesign
from companion_server.reports.blocks import (
    Block,
    ScaledShapes,
    cover,
    entry,
    heading,
    mockup,
    rated_icon,
    reference_row,
    remark,
)
from companion_server.reports.contents import Report
from companion_server.results.inventory import InventoryEntry
from companion_server.results.keys import recurrences, sameness
from companion_server.results.ratings import SetReview
from companion_server.results.review import Finding, Icon, Review
from companion_server.text.phrasing import counted, first_few

Holders = Mapping[tuple[str, str], Sequence[Review]]
"""The designs that have each finding, by its sameness."""

_SCORES = ("Semantics", "Familiarity")
_MOST_NAMES = 20


def blocks_of(report: Report) -> Iterator[Block]:
    yield cover(report)
    yield from _section("Left out", map(remark, report.left_out))
    reviews = [design.review for design in report.designs if design.review]
    holders = {sameness(one.finding): one.reviews for one in recurrences(reviews)}
    for design in report.designs:
        if design.review:
            yield from _design(design, design.review, holders, named=len(report.designs) > 1)
    yield from _section("Inventory", (_stock(one) for one in report.inventory if one.uses))
    yield from _section("Library icons that nothing uses", (_stock(one) for one in report.inventory if not one.uses))
    if report.icon_set:
        yield from _icon_set(report.icon_set)
    rows = (reference_row(one.function, one.references) for one in report.references)
    yield from _section("References for the icons rated below Good", rows)
    yield from _section("How to read this report", map(remark, report.notes))


def _section(title: str, blocks: Iterable[Block], columns: tuple[str, ...] = ()) -> list[Block]:
    """A heading and its blocks, or nothing when there are no blocks."""
    head, body = heading(title, columns=columns), list(blocks)
    for block in body:
        block.table_head = head if columns else None
    return [head, *body] if body else []


def _design(design: CheckedDesign, review: Review, holders: Holders, *, named: bool) -> Iterator[Block]:
    """A finding is listed under the first of the designs that have it. The others only refer to its number."""
    if named:
        yield heading(review.file, major=True)
    yield mockup(design)

    numbers = [marked.number for marked in design.overlay.findings] if design.overlay else []
    faults, doubts, earlier = [], [], []
    for number, finding in zip(numbers, (one for one in review.findings if not one.chore), strict=True):
        first, *others = holders[sameness(finding)]
        if first is not review:
            earlier.append(f"{number} (see {first.file})")
        elif finding.severity == "review":
            doubts.append(_finding(review, finding, number, others))
        else:
            faults.append(_finding(review, finding, number, others))
    if earlier:
        yield remark(f"As in earlier designs: {_some_of(earlier)}.")
    yield from _section("To fix", faults if faults or earlier else [remark("There are no errors or warnings.")])
    yield from _section("Worth a look", doubts)
    chores = (one for one in review.findings if one.chore and holders[sameness(one)][0] is review)
    yield from _section(
        "Chores", (entry(_title(one.rule), _told(one, holders[sameness(one)][1:]), []) for one in chores)
    )

    icons = [icon for icon in review.icons if icon.role != "decoration"]
    rated = {(icon.name, _thumbnail(review, icon), icon.rating.function): icon.rating for icon in icons if icon.rating}
    rows = (rated_icon(_title(name or "unknown icon"), png, rating) for (name, png, _), rating in rated.items())
    yield from _section("Icons", rows, _SCORES)

    tips = [(icon.tip, _thumbnail(review, icon)) for icon in icons] + [(one.tip, None) for one in review.controls]
    wordings = dict.fromkeys((tip.tooltip, tip.infotip or "", png) for tip, png in tips if tip and (png or tip.infotip))
    yield from _section("Suggested tooltips", (entry(tooltip, infotip, [png]) for tooltip, infotip, png in wordings))


def _finding(review: Review, finding: Finding, number: int, others: Sequence[Review]) -> Block:
    pngs = list(dict.fromkeys(_thumbnail(review, review.icons[index]) for index in finding.icons))
    return entry(_title(finding.rule), _told(finding, others), pngs[:2], (number, finding.severity))


def _told(finding: Finding, others: Sequence[Review]) -> str:
    return f"{finding.message} Also in {_some_of([one.file for one in others])}." if others else finding.message


def _stock(icon: InventoryEntry) -> Block:
    title = f"{icon.name} · {icon.source.title}: {icon.source.name}" if icon.source and icon.uses else icon.name
    sentences = [f"For {_some_of([f'“{one}”' for one in icon.functions])}."] if icon.functions else []
    sentences += [f"{counted(icon.uses, 'use')} in {_some_of(icon.screens)}."] if icon.uses else []
    return entry(title, " ".join(sentences), [icon.thumbnail])


def _some_of(names: Sequence[str]) -> str:
    """A block must fit on a page."""
    return first_few(names, _MOST_NAMES)


def _thumbnail(review: Review, icon: Icon) -> bytes | None:
    return icon.thumbnail if icon.repeat_of is None else icon.thumbnail or review.icons[icon.repeat_of].thumbnail


def _title(name: str) -> str:
    words = name.replace("-two-", ", two ").replace("-", " ")
    return words[:1].upper() + words[1:]


def _icon_set(review: SetReview) -> Iterator[Block]:
    pngs = [icon.thumbnail or b"" for icon in review.icons]
    pairs = [
        entry(f"{pair.similarity:.0%} alike", pair.message, [pngs[index] for index in pair.icons], (number, "warning"))
        for number, pair in enumerate(review.confusable, 1)
    ]
    odd_ones = [
        entry(_title(odd.trait), odd.message, [pngs[odd.icon]], (number, "review"))
        for number, odd in enumerate(review.odd, len(pairs) + 1)
    ]
    yield from _section("Look alike", pairs or [remark(f"No two icons look alike at {review.size_px:g} px.")])
    yield from _section("Odd ones out", odd_ones)
    yield _map(review, pngs)
    yield from _section("Icons", (rated_icon(icon.name, icon.thumbnail, icon.rating) for icon in review.icons), _SCORES)


def _map(review: SetReview, pngs: list[bytes]) -> Block:
    block = Block()
    card = map_card(review, pngs, block.size, block.width / block.size)
    block.skip(1.6)
    block.picture = ScaledShapes(card.shapes, 0, block.height, 1)
    block.height += card.height
    return block
