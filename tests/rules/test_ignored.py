from companion_server.readers.svg import read_svg
from companion_server.rules.ignored import count_ignored
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from tests.drawing import marks, svg
from tests.public_icons import placed, toolbar

TOOLS = ["search", "pencil", "folder", "printer", "settings"]


def ignored_in(*parts, team=None):
    team = team or Team()
    analysis = analyse(read_svg(svg(*parts), "test.svg"), team)
    return count_ignored([analysis], team)[analysis]


def test_a_rule_that_is_off_has_nothing_to_ignore():
    pale = toolbar(TOOLS, 2, colour="#ccd", more=marks('{"ignored": ["low-contrast"]}'))
    assert ignored_in(*pale) == 1
    assert ignored_in(*pale, team=Team(severities={"low-contrast": "off"})) == 0


def test_a_fault_that_another_rule_reports_is_not_counted_as_ignored():
    elsewhere = placed("bell", 60, 300, more=marks('{"ignored": ["off-line"]}'))
    assert ignored_in(*toolbar(TOOLS, 2, size=27, dy=4), elsewhere) == 0
