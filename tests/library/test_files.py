import gzip
import re

import pytest

from companion_server.library.reading import library_of, summary_of
from companion_server.rendering import renderer
from companion_server.store.team import IconNotes, Team
from companion_server.tasks.team_file import load_team
from tests.drawing import GLYPHS, checked, icon, plate, svg, text
from tests.library.conftest import LIBRARY
from tests.public_icons import artwork, faults, placed, sidebar

NAMES = [label.lower() for label in LIBRARY]
STROKE = 'fill="none" stroke="#000" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'


def png(markup, path):
    next(renderer.render([markup], "test")).save(path)


def scaled(name, side):
    return re.sub(r"<svg[^>]*>", f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
                  f'viewBox="0 0 24 24" {STROKE}>', artwork(name))  # fmt: skip


def body(name):
    return re.sub(r"^.*?<svg[^>]*>|</svg>$", "", artwork(name))


def layer(place, label, name, more=""):
    return placed(name, 60 + 64 * place, 60, size=24, more=more or f'id="{label.lower()}"')


def each(draw):
    return "".join(draw(place, *entry) for place, entry in enumerate(LIBRARY.items()))


SYMBOLS = each(
    lambda _, label, name: f'<symbol id="{label.lower()}" viewBox="0 0 24 24" {STROKE}>{body(name)}</symbol>'
)
SHEETS = {
    "layers": svg(each(layer), text("Our icons", 20, 20)),
    "in a category": svg(f'<g id="Icons"><g id="Navigation">{each(layer)}</g></g>'),
    "without ids": svg(each(lambda place, label, name: layer(place, label, name, f'data-name="{label.lower()}"'))),
    "with search words": svg(
        each(
            lambda place, label, name: placed(
                name, 60 + 64 * place, 60, size=24, title=label.lower(), more=f'data-name="{name} {label} icon"'
            )
        )
    ),
    "with captions": svg(
        each(
            lambda place, label, name: (
                f'<g id="{label.lower()}">{plate(32 + 64 * place, 32, 56, 76)}'
                f"{layer(place, f'g{place}', name)}{text(label, 60 + 64 * place, 100, 'middle', 10)}</g>"
            )
        )
    ),
    "sprites": f'<svg xmlns="http://www.w3.org/2000/svg">{SYMBOLS}</svg>'.encode(),
    "clones": svg(
        SYMBOLS, each(lambda place, label, _: f'<use href="#{label.lower()}" x="{48 * place}" width="24" height="24"/>')
    ),
    "large clones": svg(
        SYMBOLS,
        each(lambda place, label, _: f'<use href="#{label.lower()}" x="{200 * place}" width="180" height="180"/>'),
        width=1000,
    ),
    "packed": gzip.compress(svg(each(layer))),
}


def names_in(folder):
    library = library_of(Team(icons_folder=folder))
    return sorted(icon.name for icon in library.icons), list(library.mistakes)


def assert_is_the_library(team):
    review = checked(*sidebar(LIBRARY), team=team)
    assert faults(review) == []
    assert [(icon.source.set, icon.source.name) for icon in review.icons] == [("team", name) for name in NAMES]


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_a_sheet_is_a_library(tmp_path, sheet):
    (tmp_path / "all.svg").write_bytes(sheet)
    (tmp_path / "glyphwise.toml").write_text('icons_folder = "all.svg"')
    assert names_in(tmp_path / "all.svg") == (sorted(NAMES), [])
    assert_is_the_library(load_team(tmp_path))


def test_a_symbol_keeps_its_frame(project, tmp_path_factory):
    sheet = tmp_path_factory.mktemp("sheet") / "sprites.svg"
    sheet.write_bytes(SHEETS["sprites"])
    files, symbols = (library_of(Team(icons_folder=one)).icons for one in (project / "icons", sheet))
    poses = {icon.name: (*icon.centre, icon.radius) for icon in files}
    for one in symbols:
        assert (*one.centre, one.radius) == pytest.approx(poses[one.name], abs=0.005)


def test_a_folder_mixes_files_sheets_and_pngs(project):
    icons = project / "icons"
    for name in ("files", "settings", "reconcile"):
        (icons / f"{name}.svg").unlink()
    png(scaled("scale", 48), icons / "reconcile@2x.png")
    (icons / "more").mkdir()
    (icons / "more" / "sheet.svg").write_bytes(svg(layer(0, "Files", "folder"), layer(1, "Settings", "settings")))
    assert names_in(icons) == (sorted(NAMES), [])
    assert_is_the_library(load_team(project))


@pytest.mark.parametrize("side", [24, 512])
def test_an_icon_with_named_parts_is_no_sheet(tmp_path, side):
    parts = '<path id="lid" d="M4 4h16v3H4z"/><path id="can" d="M6 9h12v12H6z"/>'
    markup = f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" viewBox="0 0 24 24">{parts}</svg>'
    (tmp_path / "delete.svg").write_text(markup)
    assert names_in(tmp_path) == (["delete"], [])


@pytest.mark.parametrize("suffix", [".svg", ".png"])
def test_a_sheet_without_names_is_not_taken_for_one_icon(tmp_path, suffix):
    sheet = svg(
        *(icon(name, 20 + 48 * (n % 4), 20 + 48 * (n // 4)) for n, name in enumerate(GLYPHS)), width=220, height=170
    )
    path = tmp_path / f"sheet{suffix}"
    path.write_bytes(sheet) if suffix == ".svg" else png(sheet.decode(), path)
    names, (mistake,) = names_in(path)
    assert names == []
    assert mistake.startswith(f"sheet{suffix} holds several icons without names")


def test_a_file_that_is_read_as_one_drawing_is_no_sheet(project):
    summary = summary_of(Team(icons_folder=project / "icons" / "home.svg"))
    assert (summary.icons, summary.mistakes) == (0, ["home.svg is no sheet; give each of its icons a named layer."])


def test_what_a_sheet_leaves_unnamed_is_told(tmp_path):
    (tmp_path / "all.svg").write_bytes(svg(each(layer), icon("star", 48, 120)))
    assert names_in(tmp_path)[1] == [
        "all.svg has 1 shape outside its named layers; give each icon a layer with its name."
    ]


def test_an_empty_folder_is_told(tmp_path):
    (tmp_path / "icons").mkdir()
    (tmp_path / "icons" / "notes.txt").write_text("Soon")
    assert names_in(tmp_path / "icons") == ([], ['The library "icons" has no icon in it; it takes SVG and PNG files.'])


def test_broken_files_are_named_and_the_rest_are_used(project):
    icons = project / "icons"
    (icons / "cut.svg").write_text('<svg id="a"><g id="b">')
    (icons / "empty.png").touch()
    (icons / "gone.svg").symlink_to(project / "nowhere")
    names, mistakes = names_in(icons)
    assert names == sorted(NAMES)
    assert [mistake.split()[:3] for mistake in mistakes] == [
        ["cut.svg", "is", "cut"],
        ["empty.png", "is", "empty;"],
        ["gone.svg", "does", "not"],
    ]


def test_a_check_shows_a_few_of_many_mistakes(tmp_path):
    for number in range(9):
        (tmp_path / f"{number}.svg").write_text("<svg")
    team = Team(icons_folder=tmp_path)
    assert library_of(team).mistakes[4:] == ("The library has 5 more mistakes; `glyphwise library` lists them.",)
    assert len(summary_of(team).mistakes) == 9


def test_two_icons_with_one_name_are_told(project):
    png(scaled("star", 48), project / "icons" / "home.png")
    assert names_in(project / "icons")[1] == [
        'Two different icons are named "home", in home.svg and home.png; rename one of them.'
    ]


def test_exports_of_one_icon_count_once(project):
    for name, side in (("home.png", 24), ("home@2x.png", 48)):
        png(scaled("house", side), project / "icons" / name)
    assert names_in(project / "icons") == (sorted(NAMES), [])


def test_folders_tell_namesakes_apart(tmp_path):
    for folder, name in (("outline", "tabler:heart"), ("filled", "filled:heart")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "like.svg").write_text(artwork(name))
    notes = {"like": IconNotes(tooltip="Like it"), "filled/like": IconNotes(tooltip="Unlike")}
    library = library_of(Team(icons_folder=tmp_path, icons=notes))
    assert library.mistakes == ()
    assert [(icon.name, icon.functions, icon.tooltip) for icon in library.icons] == [
        ("filled/like", ("like",), "Unlike"),
        ("outline/like", ("like",), "Like it"),
    ]
