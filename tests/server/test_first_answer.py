"""A check's first answer waits for no second opinion, and none of its findings is withdrawn."""

from unittest import mock

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion_server.core.remembering import forget
from companion_server.handlers.checking import check
from companion_server.handlers.job import AbandonedError, Job
from companion_server.protocol.designs import SvgDesign
from companion_server.protocol.requests import Check
from companion_server.rules import RULES
from companion_server.tasks.first_answer import WEIGH_IT_WITH_A_LIBRARY, WEIGH_THE_WHOLE_DESIGN
from companion_server.vision import second_opinion
from companion_server.vision.concepts import concepts
from tests.drawing import GLYPHS, findings, icon, svg, text
from tests.vision.test_second_opinion import ODD

PAGE = {"width": 900, "height": 700}


def odd(number, x, y, colour="#222", size=24):
    return (
        f'<g id="odd{x}-{y}" transform="translate({x} {y}) scale({size / 24})">'
        f'<path d="{ODD[number]}" fill="none" stroke="{colour}" stroke-width="2"/></g>'
    )


def request_for(*parts, **options):
    return Check(designs=[SvgDesign(name="a.svg", data=svg(*parts, **PAGE))], **options)


def answers(request, seen_as="save", job=None):
    """The first answer, the final one, and how many opinions had been given by the time of each."""
    given, firsts = [], []

    def picture_vectors(inks):
        given.extend(inks)
        return np.tile(second_opinion._names()[concepts().rows[seen_as]], (len(inks), 1))

    def report(progress):
        if progress.first_answer:
            firsts.append((progress.first_answer, len(given)))

    forget()
    with (
        mock.patch.object(second_opinion.DOWNLOAD, "available", lambda: True),
        mock.patch.object(second_opinion, "picture_vectors", picture_vectors),
    ):
        final = check(request, job or Job(report))
    first, given_by_then = firsts[0] if firsts else (None, 0)
    return first, final, (given_by_then, len(given))


def red_lines(checked):
    return {
        (finding.rule, finding.severity, kind, index)
        for finding in checked.designs[0].review.findings
        for kind in ("icons", "controls", "tooltips")
        for index in getattr(finding, kind)
    }


FAINT_BAR = [icon(name, 40 + 44 * place, 200, colour="#ddd") for place, name in enumerate(("home", "search", "delete"))]


def test_the_first_answer_waits_for_no_opinion_and_the_final_one_is_that_of_a_plain_check():
    parts, options = [*FAINT_BAR, odd(0, 700, 500)], {"overlay": "findings", "renames": True, "thumbnails": True}
    first, final, opinions = answers(request_for(*parts, first_answer=True, **options))
    assert opinions == (0, 1)
    early, late = (checked.designs[0].review for checked in (first, final))
    assert [one.box for one in early.icons] == [one.box for one in late.icons]
    assert (early.icons[-1].name, late.icons[-1].name) == (None, "save")
    assert findings(early, "low-contrast") == findings(late, "low-contrast") != []
    assert not first.designs[0].renames

    unasked, plain, _ = answers(request_for(*parts, **options))
    assert unasked is None
    assert msgspec.to_builtins(final) == msgspec.to_builtins(plain)


def test_a_finding_in_line_with_a_doubtful_drawing_waits():
    first, final, _ = answers(request_for(*FAINT_BAR, odd(0, 172, 200, "#ddd"), first_answer=True))
    assert not first.designs[0].review.findings
    assert findings(final.designs[0].review, "low-contrast")


def test_a_warning_of_low_contrast_waits_for_a_pale_doubtful_drawing_however_far_away():
    bar = [part.replace("#ddd", "#bbb") for part in FAINT_BAR]
    captioned = [f'<g opacity="0.31">{odd(0, 700, 500)}</g>', text("Nothing here yet", 712, 560, "middle")]
    first, final, _ = answers(request_for(*bar, *captioned, first_answer=True), "close")
    assert [one.severity for one in findings(final.designs[0].review, "low-contrast")] == ["review"]
    assert red_lines(first) <= red_lines(final)


def test_a_design_that_cannot_be_read_has_its_error_in_both_answers():
    designs = [SvgDesign(name="broken.svg", data=b"<svg"), *request_for(*FAINT_BAR).designs]
    for checked in answers(Check(designs=designs, first_answer=True))[:2]:
        assert [(bool(one.error), bool(one.review)) for one in checked.designs] == [(True, False), (False, True)]


def test_a_check_that_is_cancelled_after_its_first_answer_asks_no_opinion():
    job = Job(lambda _: setattr(job, "abandoned", True))
    with mock.patch.object(second_opinion, "opinions_on") as opinions_on, pytest.raises(AbandonedError):
        answers(request_for(odd(0, 700, 500), first_answer=True), job=job)
    opinions_on.assert_not_called()


def test_the_rules_that_weigh_the_whole_design_exist():
    assert (WEIGH_THE_WHOLE_DESIGN | WEIGH_IT_WITH_A_LIBRARY).issubset(RULES)


cells = st.tuples(
    st.sampled_from([*sorted(GLYPHS), 0, 0, 1, 2]),
    st.sampled_from(["#222", "#222", "#ccc"]),
    st.sampled_from([24, 24, 24, 34]),
    st.sampled_from(["", "", "Delete", "Save"]),
)


@settings(max_examples=20)
@given(
    st.lists(st.lists(cells, min_size=2, max_size=4), min_size=3, max_size=3),
    st.sampled_from([60, 230]),
    st.sampled_from(["save", "close", "star", "back", "wifi", "delete"]),
)
def test_no_finding_of_a_first_answer_is_withdrawn(bars, apart_px, seen_as):
    parts = []
    for row, bar in enumerate(bars):
        for column, (drawing, colour, size, label) in enumerate(bar):
            x, y = 60 + 70 * column + 250 * (row == 2), 120 + apart_px * row
            draw = icon if drawing in GLYPHS else odd
            parts += [draw(drawing, x, y, colour=colour, size=size), text(label, x + 12, y + 48, "middle", 12)]
    first, final, _ = answers(request_for(*parts, first_answer=True), seen_as)
    assert red_lines(first) <= red_lines(final)
