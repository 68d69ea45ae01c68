"""An edit, followed through other designs, exports and imports."""

import csv
import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion_server.cli import main
from companion_server.readers import read_file
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tips import wording
from companion_server.tips.scopes import subject_of
from tests.drawing import icon, marks, plate, svg, text


def named(name, x, y, title=""):
    drawn = icon(name, x, y, more=marks(json.dumps({"is_icon": True, "name": name})))
    return drawn.replace("</g>", f"<title>{title}</title></g>") if title else drawn


def button(label, y=200):
    return plate(40, y, 160, 36) + text(label, 120, y + 23, "middle")


def stepper(label):
    return text(label, 20, 117) + named("minus", 150, 100) + text("3", 195, 117, "middle") + named("add", 216, 100)


TABS = "".join(named("star", x, 300) for x in (100, 200, 300))


@pytest.fixture
def design(tmp_path, monkeypatch):
    """Saves the parts under a name, or opens that file again, and gives its tips."""
    monkeypatch.chdir(tmp_path)

    def design(name, *parts):
        if parts:
            (tmp_path / name).write_bytes(svg(*parts))
        review = analyse(read_file(tmp_path / name), Team()).review
        return [one.tip for one in review.subjects.values() if one.tip]

    return design


def run(*words):
    result = CliRunner().invoke(main, ["tips", *words])
    assert result.exit_code == 0, result.output
    return result.output


def remember(tip, scope=None, **texts):
    wording.remember(replace(subject_of(tip), **texts), scope or tip.scope)


def edit(path, *changes):
    """One change for each of the first rows, as a writer would make it in a spreadsheet."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row, change in zip(rows, changes, strict=False):
        row.update(change)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])


def test_a_labels_wording_holds_under_another_title(design):
    (tip,) = design("phone.svg", text("Shop", 20, 40, size=24), button("Price ascending"))
    remember(tip, infotip="Cheapest first.")
    (other,) = design("desktop.svg", text("Catalogue", 20, 40, size=24), button("Price ascending"))
    assert (other.infotip, other.scope) == ("Cheapest first.", "everywhere")


def test_a_steppers_wording_follows_that_stepper_and_no_other_plus(design):
    remember(design("a.svg", stepper("Delay"))[1], tooltip="Longer delay")
    assert design("b.svg", stepper("Delay"))[1].tooltip == "Longer delay"
    guests = design("c.svg", stepper("Guests"))[1]
    assert (guests.tooltip, guests.other_tooltips[0]) == ("Increase", "Longer delay")


def test_an_icon_with_no_text_near_it_keeps_its_wording_to_its_design(design):
    remember(design("a.svg", named("add", 300, 300))[0], tooltip="New alarm")
    assert [design(name, named("add", 300, 300))[0].tooltip for name in ("a.svg", "b.svg")] == ["New alarm", "Add"]


@pytest.mark.parametrize("label", ["star", "Favorite", "Keep this"])
def test_wording_wins_over_an_icons_own_title(design, tmp_path, label):
    (tip,) = design("a.svg", named("star", 100, 100, title="Keep this"))
    assert tip.tooltip == "Keep this"
    (tmp_path / "in.csv").write_text(f"label,tooltip\n{label},Imported\n")
    run("import", "in.csv")
    assert design("a.svg")[0].tooltip == "Imported"
    remember(tip, tooltip="Remembered")
    assert (design("a.svg")[0].tooltip, design("a.svg")[0].title) == ("Remembered", "Keep this")
    assert '"Remembered","Remembered"' in run("export", "a.svg")


@pytest.mark.parametrize("exported", [["a.svg"], []], ids=["hand-off", "stored wording"])
@pytest.mark.parametrize(("cell", "infotip"), [("From the sheet.", "From the sheet."), ("", None)])
def test_a_later_edit_in_the_export_wins(design, tmp_path, exported, cell, infotip):
    remember(design("a.svg", button("Archive chat"))[0], infotip="From the panel.")
    run("export", *exported, "--out", "out.csv")
    edit(tmp_path / "out.csv", {"infotip": cell})
    run("import", "out.csv")
    assert design("a.svg")[0].infotip == infotip


@pytest.mark.parametrize("exported", [["a.svg"], []], ids=["hand-off", "stored wording"])
def test_a_row_that_nobody_touched_does_not_undo_a_later_edit(design, exported):
    (tip,) = design("a.svg", button("Archive chat"))
    remember(tip, infotip="Older.")
    run("export", *exported, "--out", "out.csv")
    remember(tip, infotip="Newer.")
    assert "Kept 1 edit that you made after" in run("import", "out.csv")
    assert design("a.svg")[0].infotip == "Newer."


@pytest.mark.parametrize("exported", [["a.svg"], []], ids=["hand-off", "stored wording"])
@pytest.mark.parametrize("name", ["out.csv", "out.json"])
def test_an_export_carries_wording_to_another_machine(design, exported, name):
    *stars, archive = design("a.svg", TABS, button("Archive chat"))
    remember(stars[1], "control", tooltip="Middle")
    remember(archive, infotip="")
    run("export", *exported, "--out", name)
    run("forget", "--all", "--yes")
    run("import", name)
    *stars, archive = design("a.svg")
    assert ([star.tooltip for star in stars], archive.infotip) == (["Favorite", "Middle", "Favorite"], None)


def test_three_tabs_with_one_drawing_get_three_texts_from_an_export(design, tmp_path):
    design("a.svg", TABS)
    run("export", "a.svg", "--out", "out.csv")
    edit(tmp_path / "out.csv", *({"tooltip": name} for name in ("Home", "Work", "Play")))
    run("import", "out.csv")
    assert [tip.tooltip for tip in design("a.svg")] == ["Home", "Work", "Play"]


def test_an_unknown_scope_is_named_and_nothing_imported(design, tmp_path):
    design("a.svg", TABS)
    run("export", "a.svg", "--out", "out.csv")
    edit(tmp_path / "out.csv", {"tooltip": "Home"}, {"scope": "planet"})
    refused = CliRunner().invoke(main, ["tips", "import", "out.csv"])
    assert (refused.exit_code, wording.everything()) == (2, [])
    assert '"planet" (line 3)' in refused.stderr
