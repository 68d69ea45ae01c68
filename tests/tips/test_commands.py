import csv
import json

import pytest
from click.testing import CliRunner

from companion_server.cli import main
from companion_server.tasks.team_file import parse_team


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)))


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_tip_gives_a_line_for_each_row_and_goes_on_after_a_bad_one(run, tmp_path):
    (tmp_path / "labels.csv").write_text("label,screen\nArchive chat,Inbox\n,Inbox\nDelete,Invoices\n")
    result = run("tip", "--json", "--from", "labels.csv")
    first, bad, last = lines_of(result)
    assert {"label", "tooltip", "infotip", "confidence", "source", "alternatives"} <= first.keys()
    assert (bad["row"], last["tooltip"], result.exit_code) == (3, "Delete invoice", 2)


def test_tip_reads_the_team_file(run, tmp_path):
    (tmp_path / "glyphwise.toml").write_text('[[wording]]\nlabel = "Sync"\ninfotip = "Talks to head office."')
    assert "Talks to head office." in run("tip", "Sync").stdout


@pytest.mark.parametrize("name", ["out.csv", "out.json"])
def test_wording_survives_export_and_import(run, tmp_path, name):
    (tmp_path / "in.csv").write_text('label,screen,infotip\n+1,Café,"=Agrees, ""loudly""."\n', encoding="utf-8")
    assert run("tips", "import", "in.csv").exit_code == 0
    stored = lines_of(run("tips", "list", "--json"))
    assert stored[0]["infotip"] == '=Agrees, "loudly".'
    run("tips", "export", "--out", name)
    assert run("tips", "forget", "+1").stdout == "Forgot 1 tip.\n"
    run("tips", "import", name)
    assert lines_of(run("tips", "list", "--json")) == stored
    assert parse_team(run("tips", "export", "--format", "toml").stdout).wording[0].screen == "Café"


def test_wording_with_a_control_character_is_exported_as_valid_toml(run, tmp_path):
    (tmp_path / "in.csv").write_text("label,infotip\nSync,Talks to head\x7f office.\n")
    run("tips", "import", "in.csv")
    assert (
        parse_team(run("tips", "export", "--format", "toml").stdout).wording[0].infotip == "Talks to head\x7f office."
    )


def test_one_bad_file_does_not_stop_an_import(run, tmp_path):
    (tmp_path / "good.json").write_text('{"Sync": "Talks to head office.", "Purge": "Deletes {count} old files."}')
    result = run("tips", "import", "--json", "missing.csv", "good.json")
    missing, good = lines_of(result)
    assert "missing.csv" in missing["error"]
    assert good == {"file": "good.json", "imported": 1, "left_out": 1, "unedited": 0, "conflicts": []}
    assert result.exit_code == 2


def test_export_never_overwrites_the_team_file(run, tmp_path):
    (tmp_path / "glyphwise.toml").write_text("max_length = 50")
    assert run("tips", "export", "--out", "glyphwise.toml").exit_code == 2
    assert (tmp_path / "glyphwise.toml").read_text() == "max_length = 50"


@pytest.mark.parametrize("name", ["en.json", "edited.csv"])
def test_export_replaces_other_text_only_by_force(run, tmp_path, name):
    (tmp_path / name).write_text("A day's work")
    refused = run("tips", "export", "--out", name)
    assert (refused.exit_code, (tmp_path / name).read_text()) == (2, "A day's work")
    assert "--force" in refused.stderr
    assert run("tips", "export", "--out", name, "--force").exit_code == 0
    assert b"work" not in (tmp_path / name).read_bytes()
    assert run("tips", "export", "--out", name).exit_code == 0


def test_forgetting_everything_asks_first(run):
    assert run("tips", "forget").exit_code == 2
    assert "Forgot" not in run("tips", "forget", "--all").stdout


def test_a_design_is_handed_off(run, phone_svg):
    rows = json.loads(run("tips", "export", phone_svg, "--format", "json").stdout)["tips"]
    assert len({row["key"] for row in rows}) == len(rows) > 10
    assert all(row["accessible_name"] for row in rows)


@pytest.mark.parametrize("name", ["edited.csv", "edited.json"])
def test_of_a_hand_off_only_what_a_person_wrote_or_chose_is_imported(run, phone_svg, tmp_path, name):
    rows = json.loads(run("tips", "export", phone_svg, "--format", "json").stdout)["tips"]
    first, second, third, *_ = {row["label"]: row for row in rows if row["status"] == "confident"}.values()
    edited = [
        first | {"tooltip": "Our own words"},
        first | {"infotip": "Says what we would say."},
        first | {"status": "chosen"},
        first,
        second | {"status": "chosen"},
        third | {"status": "unsure"},
    ]
    with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
        if name.endswith(".csv"):
            csv.writer(file).writerows([first, *(row.values() for row in edited)])
        else:
            json.dump({"format": 1, "tips": edited}, file)
    assert run("tips", "import", name).output.startswith(f"Imported 2 tips from {name}. Passed over 2 unedited rows")
    assert {one["label"]: (one["tooltip"], one["infotip"]) for one in lines_of(run("tips", "list", "--json"))} == {
        first["label"]: ("Our own words", "Says what we would say."),
        second["label"]: (second["tooltip"], second["infotip"] or None),
    }


def test_rows_that_disagree_are_named_and_the_rest_imported(run, tmp_path):
    (tmp_path / "tips.csv").write_text("label,tooltip\nShow,View\nSync,Fetch\nshow,Open\nShow,View\nSync,Fetch\n")
    result = run("tips", "import", "tips.csv")
    assert result.stdout == "Imported 1 tip from tips.csv.\n"
    assert '"View" (line 2, line 5); "Open" (line 4)' in result.stderr
    assert [one["label"] for one in lines_of(run("tips", "list", "--json"))] == ["Sync"]
