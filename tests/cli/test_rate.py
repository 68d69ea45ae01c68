import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion_server.cli import main
from companion_server.readers import icon_files
from tests.drawing import icon, svg
from tests.public_icons import artwork
from tests.rating.glyphs import saved


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_rate_prints_a_line_for_each_file_and_goes_on_after_a_bad_one(tmp_path):
    bin, gone, heart = saved(tmp_path, "delete"), tmp_path / "gone.svg", saved(tmp_path, "heart")
    result = run("rate", bin, gone, heart, "--function", "delete", "--json")
    good, missing, bad = lines_of(result)
    assert result.exit_code == 2
    assert (good["file"], good["function"], good["reads_as"][0]["name"]) == (str(bin), "delete", "delete")
    assert good["semantics"] > 3.5 > 2.5 > bad["semantics"]
    assert missing == {"file": str(gone), "error": f"{gone} does not exist."}


def test_rate_refuses_a_whole_mockup_but_not_a_large_icon(tmp_path):
    phone, large = Path(__file__).parents[2] / "examples" / "phone.svg", tmp_path / "large.svg"
    large.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">'
        '<path d="M40 60 300 20 90 200 470 130 200 480 260 250z"/></svg>'
    )
    refused, rated = lines_of(run("rate", phone, large, "--function", "home", "--json"))
    assert "icons, not one" in refused["error"]
    assert rated["semantics"] < 3


def test_rate_for_people_says_that_scores_are_estimates(tmp_path):
    output = run("rate", saved(tmp_path, "heart"), "--function", "qzxv", "--audience", "elders").output
    for words in ("cannot judge", "Reads as     heart", "estimates", "0.29 lower"):
        assert words in output


def test_rate_for_people_names_the_icons_source(tmp_path):
    (tmp_path / "icon.svg").write_text(artwork("printer"))
    assert "Source       Lucide printer" in run("rate", tmp_path / "icon.svg").output


def test_a_table_names_files_from_its_folder_and_each_is_read_once(tmp_path, monkeypatch):
    (tmp_path / "set").mkdir()
    saved(tmp_path / "set", "search")
    (tmp_path / "asked.csv").write_text("File;Function\nset/search.svg;find\nset\\search.svg;print\nset/search.svg;\n")
    read, read_bytes = [], icon_files.read_design_bytes
    monkeypatch.setattr(icon_files, "read_design_bytes", lambda path: read.append(path) or read_bytes(path))
    find, printing, unstated = lines_of(run("rate", "--from", tmp_path / "asked.csv", "--json"))
    assert find["semantics"] > 3.5 > printing["semantics"]
    assert (unstated["function"], unstated["semantics"]) == (None, None)
    assert len(read) == 1


def test_rate_with_an_earlier_version_and_references(tmp_path):
    ring, search = saved(tmp_path, "ring"), saved(tmp_path, "search")
    (line,) = lines_of(run("rate", ring, "--function", "search", "--previous", search, "--references", "--json"))
    assert "semantics" in line["revision"]["fell"]
    assert len(line["references"]) == 10


def test_rate_speaks_of_coloured_parts_only_where_it_draws_them(tmp_path):
    revised = ["rate", saved(tmp_path, "ring"), "--function", "search", "--previous", saved(tmp_path, "search")]
    assert "blue" not in run(*revised).stdout
    assert "light blue" in run(*revised, "--changes", tmp_path / "changes.png").stdout
    assert (tmp_path / "changes.png").read_bytes().startswith(b"\x89PNG")
    assert run(*revised, "--changes", tmp_path / "changes.png").exit_code == 2


@pytest.mark.parametrize("command", ["rate", "compare"])
def test_a_folder_without_icons_is_named_as_that(tmp_path, command):
    result = run(command, tmp_path)
    assert result.exit_code == 2
    assert "is a folder with no SVG" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["rate"],
        ["compare"],
        ["rate", "a.svg", "--from", "a.csv"],
        ["rate", "a.svg", "--function", " "],
        ["rate", "a.svg", "b.svg", "--previous", "c.svg"],
    ],
)
def test_bad_usage(arguments):
    result = run(*arguments)
    assert result.exit_code == 2
    assert "Usage:" in result.stderr


def test_compare_a_folder(tmp_path):
    for name, file in (("home", "a"), ("search", "ic_search"), ("dotted home", "z")):
        saved(tmp_path, name, file)
    (tmp_path / "empty.svg").touch()
    result = run("compare", tmp_path, "--json")
    (review,) = lines_of(result)
    assert result.exit_code == 2
    assert [(one["name"], one["rating"]["function"]) for one in review["icons"]] == [
        ("a", None),
        ("ic_search", "search"),
        ("z", None),
    ]
    assert [pair["icons"] for pair in review["confusable"]] == [[0, 2]]
    assert [one["error"] for one in review["unread"]] == ["empty.svg is empty; save or export it again."]


def test_compare_a_sheet_and_write_its_report(tmp_path):
    names = ("home", "search", "delete", "star", "menu", "home")
    sheet, report = tmp_path / "sheet.svg", tmp_path / "set.html"
    sheet.write_bytes(svg(*(icon(name, 60 + 60 * place, 100) for place, name in enumerate(names))))
    result = run("compare", sheet, "--report", report)
    assert result.exit_code == 0
    assert "home 1 and home 2 look alike at 24 px" in result.output
    assert "6 icons" in result.output
    assert report.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_one_icon_is_not_taken_for_a_sheet(tmp_path):
    (review,) = lines_of(run("compare", saved(tmp_path, "delete", size=512), "--json"))
    assert [one["name"] for one in review["icons"]] == ["delete"]
