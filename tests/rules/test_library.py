import pytest

from companion_server.tasks.check import analyse
from companion_server.tasks.team_file import load_team
from tests.drawing import checked, findings, marks, screenshot, text
from tests.public_icons import artwork, faults, placed, sidebar, toolbar

LIBRARY = {"Home": "house", "Dunning": "banana", "Reconcile": "scale", "Files": "folder", "Settings": "settings"}
MARKED = '{"is_icon": true}'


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


@pytest.mark.parametrize("size", [13, 15, 17])
def test_the_blur_of_a_small_bitmap_is_no_alteration(team, size):
    icons = [placed(name, 300.4 + 44.3 * place, 100.3, size=size) for place, name in enumerate(LIBRARY.values())]
    review = analyse(screenshot(*icons, zoom=1), team()).review
    assert [icon.source.set for icon in review.icons] == ["team"] * 5
    assert findings(review, "altered-icon") == findings(review, "not-in-library") == []


def test_strokes_that_are_lighter_throughout_are_one_finding(team):
    icons = [placed(name, 300 + 44 * place, 100, stroke=1.4) for place, name in enumerate(LIBRARY.values())]
    review = checked(*icons, team=team())
    assert faults(review) == [("altered-icon", [0, 1, 2, 3, 4])]
    assert "% lighter than your library's" in review.findings[0].message


def test_an_icon_that_the_pages_edge_cuts_is_not_held_against_the_library(team):
    review = checked(*toolbar(LIBRARY.values()), placed("settings", 600, 5, size=24), team=team())
    assert len(review.icons) == 6
    assert faults(review) == []


def test_a_large_drawing_of_no_set_is_a_logo_and_a_small_one_a_stranger(team):
    def emblem(size):
        path = '<path d="M2 12 7 3h10l5 9-10 10zM7 12h10M12 7v5" fill="none" stroke="#344054" stroke-width="2"/>'
        return f'<g transform="translate(30 30) scale({size / 24})">{path}</g>' + text("Acme", 38 + size, 35 + size / 2)

    reviews = [checked(*toolbar(LIBRARY.values()), emblem(size), team=team()) for size in (20, 32)]
    assert [len(review.icons) for review in reviews] == [6, 6]
    assert [len(findings(review, "not-in-library")) for review in reviews] == [1, 0]


def test_a_set_that_is_named_by_its_pictures_prescribes_nothing_until_the_team_file_does(team, tmp_path):
    for name, drawing in ("pencil", "pencil"), ("edit", "square-pen"):
        (tmp_path / "icons" / f"{name}.svg").write_text(artwork(drawing))
    menu = sidebar({"Home": "house", "Edit": "pencil", "Files": "folder"})
    assert faults(checked(*menu, team=team())) == []
    assert faults(checked(*menu, team=team('icons.edit.functions = ["Edit"]'))) == [("wrong-library-icon", [1])]


def test_another_drawing_is_not_a_stretched_one(team, tmp_path):
    (tmp_path / "icons" / "minus.svg").write_text(artwork("minus"))
    assert faults(checked(*toolbar(["house", "menu", "folder"]), team=team())) == [("not-in-library", [1])]


@pytest.mark.parametrize("turn", ["scale(-1 1)", "rotate(90)"])
def test_a_turned_icon_is_the_librarys_unless_it_has_another_for_the_function(team, turn):
    def turned(title):
        return f'<g transform="translate(540 110) {turn}">{placed("banana", -10, -10, title=title)}</g>'

    reviews = [checked(*toolbar(LIBRARY.values()), turned(title), team=team()) for title in ("Peel", "Files")]
    assert [len(review.icons) for review in reviews] == [6, 6]
    assert [len(findings(review, "not-in-library")) for review in reviews] == [0, 1]


def test_a_namesake_in_a_set_that_is_named_by_its_pictures_raises_at_most_a_doubt(team, tmp_path):
    for name, drawing in ("folder", "folder"), ("page4", "piano"):
        (tmp_path / "icons" / f"{name}.svg").write_text(artwork(drawing))
    for name in "files", "projects":
        (tmp_path / "icons" / f"{name}.svg").unlink()
    menu = sidebar({"Home": "house", "Pages": "folder", "Settings": "settings"})
    assert [one.severity for one in findings(checked(*menu, team=team()), "wrong-library-icon")] == ["review"]
    unlike = sidebar({"Start": "house", "Pages": "folder", "Options": "settings"})
    assert findings(checked(*unlike, team=team()), "wrong-library-icon") == []
    prescribed = checked(*menu, team=team('icons.page4.functions = ["Pages"]'))
    assert [one.severity for one in findings(prescribed, "wrong-library-icon")] == ["warning"]


def test_the_edge_of_a_badge_does_not_make_an_icon_a_stranger(team):
    dot = '<circle cx="552" cy="99" r="3.5" fill="#f04438"/>'
    review = analyse(screenshot(*toolbar(LIBRARY.values()), placed("settings", 530, 100), dot), team()).review
    assert len(review.icons) == 6
    assert faults(review) == []


def test_a_count_in_a_disc_is_no_stranger(team):
    disc = '<circle cx="540" cy="110" r="9" fill="#344054"/>'
    count = '<text x="540" y="114" font-size="11" font-family="sans-serif" text-anchor="middle" fill="#fff">1</text>'
    review = checked(*toolbar(LIBRARY.values()), f"<g {marks(MARKED)}>{disc}{count}</g>", team=team())
    assert len(review.icons) == 6
    assert findings(review, "not-in-library") == []
