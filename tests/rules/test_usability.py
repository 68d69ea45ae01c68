import json

import pytest

from companion_server.readers import read_file
from companion_server.readers.svg import read_svg
from companion_server.rules.judging import judge_together
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests import drawing
from tests.drawing import checked, findings, icon, marks, svg, text
from tests.rating.glyphs import GLYPHS

RULES = ("unclear-icon", "unfamiliar-icon", "confusable-icons", "one-icon-two-functions", "one-function-two-icons")


@pytest.fixture(autouse=True)
def _more_glyphs(monkeypatch):
    monkeypatch.setattr(drawing, "GLYPHS", GLYPHS)


def meant(name, function, place=0, **more):
    return icon(name, 100 + 80 * place, 100, more=marks(json.dumps({"is_icon": True, "function": function, **more})))


def usability(review):
    return [(finding.rule, finding.severity, finding.icons) for finding in review.findings if finding.rule in RULES]


def test_a_well_made_toolbar_is_left_in_peace():
    pairs = (("back", "back"), ("forward", "next"), ("search", "search"), ("delete", "delete"), ("home", None))
    assert usability(checked(*(meant(name, function, place) for place, (name, function) in enumerate(pairs)))) == []


def test_a_misleading_icon_is_reported_once_for_its_repeats():
    review = checked(meant("heart", "Print"), meant("heart", "Print", 1))
    assert usability(review) == [("unclear-icon", "warning", [0, 1])]
    assert '"Print" is taken for "heart"' in findings(review, "unclear-icon")[0].message


def test_a_layers_name_may_be_stale_so_it_only_asks_for_review():
    assert usability(checked(icon("heart", 100, 100, id="ic_print"))) == [("unclear-icon", "review", [0])]


def test_an_icon_that_contradicts_an_everyday_label_is_a_fault():
    assert usability(checked(icon("heart", 100, 100), text("Print", 132, 117))) == [("unclear-icon", "warning", [0])]


def test_an_unknown_function_is_no_fault():
    assert usability(checked(meant("heart", "Qzxv"))) == []


def test_a_drawing_that_we_do_not_know_is_no_finding_unless_the_team_asks():
    assert usability(checked(meant("scrawl", None))) == usability(checked(meant("scrawl", "Print"))) == []
    asking = Team(severities={"unfamiliar-icon": "review"})
    assert usability(checked(meant("scrawl", None), team=asking)) == [("unfamiliar-icon", "review", [0])]


def test_look_alikes_with_two_functions():
    review = checked(meant("home", "Home"), meant("home", "Home", 1), meant("folder", "Open", 2))
    assert not findings(review, "confusable-icons")
    review = checked(meant("home", "Home"), meant("dotted home", "Print", 1))
    assert not findings(review, "one-icon-two-functions")
    (finding,) = findings(review, "confusable-icons")
    assert (finding.severity, sorted(finding.icons)) == ("warning", [0, 1])


def test_the_examples_look_alikes(desktop_svg):
    review = analyse(read_file(desktop_svg), Team()).review
    (finding,) = findings(review, "confusable-icons")
    assert {review.icons[row].layer for row in finding.icons} == {"archive-icon", "download-icon"}


def test_one_icon_for_two_functions():
    (finding,) = findings(checked(meant("star", "Favourite"), meant("star", "Print", 1)), "one-icon-two-functions")
    assert (finding.severity, finding.icons) == ("warning", [1])


@pytest.mark.parametrize(
    ("name", "functions"), [("close", ("Close", "Remove")), ("delete", ("Delete message", "Delete folder"))]
)
def test_conventional_reuse_is_passed_over(name, functions):
    assert usability(checked(*(meant(name, function, place) for place, function in enumerate(functions)))) == []


def test_two_icons_for_one_function():
    review = checked(meant("star", "Favourite"), meant("heart", "favorites", 1))
    assert usability(review) == [("one-function-two-icons", "warning", [1, 0])]


def test_an_icon_that_ignores_the_rule_clashes_with_nothing():
    ignoring = meant("heart", "Favourite", 1, ignored=["one-function-two-icons"])
    assert usability(checked(meant("star", "Favourite"), ignoring)) == []


def test_clashes_across_files_are_reported_once_in_the_later_file():
    designs = {
        "a.svg": svg(meant("star", "Favourite"), meant("lock", "Lock", 1)),
        "b.svg": svg(meant("heart", "Favourite"), meant("lock", "Print", 1)),
        "c.svg": svg(meant("heart", "Favourite")),
    }
    analyses = [analyse(read_svg(data, name), Team()) for name, data in designs.items()]
    first, second, third = (analysis.review for analysis in judge_together(analyses, Team()))
    assert usability(first) == usability(third) == []
    for rule, icons in (("one-function-two-icons", [0]), ("one-icon-two-functions", [1])):
        (finding,) = findings(second, rule)
        assert finding.icons == icons
        assert "in a.svg" in finding.message
