import pytest

from companion_server.tasks.team_file import load_team
from tests.drawing import checked, findings
from tests.public_icons import artwork, faults, sidebar, toolbar

LIBRARY = {"Home": "house", "Dunning": "banana", "Reconcile": "scale", "Files": "folder", "Settings": "settings"}


@pytest.fixture
def team(tmp_path):
    (tmp_path / "icons").mkdir()
    for label, name in {**LIBRARY, "Old home": "warehouse", "Projects": "folder"}.items():
        (tmp_path / "icons" / f"{label.lower().replace(' ', '-')}.svg").write_text(artwork(name))

    def with_file(more=""):
        (tmp_path / "glyphwise.toml").write_text(f'icons_folder = "icons"\n{more}')
        return load_team(tmp_path)

    return with_file


def test_the_librarys_icons_are_named_by_it_and_never_unclear(team):
    review = checked(*sidebar({**LIBRARY, "Projects": "folder"}), team=team())
    assert faults(review) == []
    assert [icon.name for icon in review.icons] == ["home", "dunning", "reconcile", "files", "settings", "projects"]
    assert (review.icons[1].source.set, review.icons[1].source.name) == ("team", "dunning")
    assert review.icons[1].rating.semantics > 3.5


@pytest.mark.parametrize(
    ("change", "rule", "said"),
    [
        ({"name": "shopping-cart"}, "not-in-library", 'Use its "files"'),
        ({"name": "scale"}, "wrong-library-icon", 'Use its own, "files"'),
        ({"stretch": 1.25}, "altered-icon", "stretched"),
        ({"stroke": 1.2}, "altered-icon", "lighter strokes"),
        ({"size": 27}, "odd-size", "35% larger"),
    ],
)
def test_a_departure_gets_one_finding(team, change, rule, said):
    review = checked(*sidebar(LIBRARY, 3, **change), team=team())
    assert faults(review) == [(rule, [3])]
    assert said in review.findings[0].message


def test_a_colour_is_a_fault_once_the_team_lists_its_colours(team):
    magenta = sidebar(LIBRARY, 3, colour="#c11574")
    assert faults(checked(*magenta, team=team())) == []
    assert faults(checked(*magenta, team=team('icon_colours = ["#344054"]'))) == [("altered-icon", [3])]


def test_the_team_file_adds_functions_and_tooltips_and_deprecates(team):
    notes = team('[icons]\nold-home = {deprecated = "home"}\ndunning = {functions = ["Print"], tooltip = "Chase it"}')
    review = checked(*sidebar({"Start": "warehouse", "Print": "banana"}), team=notes)
    assert faults(review) == [("deprecated-icon", [0])]
    assert 'Use "home"' in review.findings[0].message
    assert review.icons[1].tooltip == "Chase it"


def test_a_key_that_matches_nothing_is_reported(team):
    (finding,) = findings(
        checked(*sidebar(LIBRARY), team=team("[icons]\nhoem = {deprecated = true}")), "library-mistake"
    )
    assert '"hoem"' in finding.message


@pytest.mark.parametrize(("name", "said"), [("tabler:home-2", '"home"'), ("printer", "nothing like this")])
def test_the_nearest_icon_is_offered_only_when_it_depicts_the_same(team, name, said):
    (finding,) = findings(checked(*toolbar([name]), team=team()), "not-in-library")
    assert said in finding.message
    assert bool(finding.fix) == (name != "printer")
