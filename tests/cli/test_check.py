import json
import os
import shutil

import click
import pytest
from click.testing import CliRunner

from companion_server.cli import main, review_text
from companion_server.core.geometry import Box
from companion_server.results.review import Finding, Icon, Review
from companion_server.tasks import batch

BLANK = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><rect width="64" height="64" fill="#eee"/></svg>'
)


def check(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)])


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def labelled_icon(path, label):
    """A mockup with one icon that the designer has given a function."""
    marks = json.dumps({"is_icon": True, "function": label})
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:g="urn:glyphwise" width="200" height="100">'
        '<rect width="200" height="100" fill="#fff"/>'
        f"<path id='icon' g:marks='{marks}' transform='translate(40 40)' d='{path}' fill='none' stroke='#000'"
        " stroke-width='2'/></svg>"
    )


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_json_holds_the_fields_that_scripts_rely_on(phone_svg):
    result = check(phone_svg, "--json")
    (review,) = lines_of(result)
    assert (result.exit_code, review["file"], review["width"], review["height"]) == (0, str(phone_svg), 390, 844)
    assert review["icons"][0].keys() >= {"box", "confidence", "name", "class", "layer", "tooltip"}
    assert review["controls"][0].keys() >= {"box", "label", "layer", "infotip"}
    assert review["findings"][0].keys() >= {"rule", "severity", "icons", "message"}


def test_text_lists_icons_tips_and_findings(phone_svg):
    result = check(phone_svg, "--fail-on", "warning")
    assert result.exit_code == 1
    for expected in "search", "Start route", "estimates", "low-contrast", "warning":
        assert expected in result.stdout
    assert max(map(len, result.stdout.splitlines()[1:])) <= review_text.MAX_WIDTH


def test_pixels_only_knows_no_layer(phone_svg):
    assert {icon["layer"] for icon in lines_of(check(phone_svg, "--json", "--pixels-only"))[0]["icons"]} == {None}


def test_one_bad_file_does_not_stop_the_rest(folder):
    (folder / "empty.png").touch()
    (folder / "broken.svg").write_text("<svg")
    (folder / "Café menu.SVG").write_text(BLANK)
    (folder / "nothing").mkdir()
    files = ["missing.svg", "empty.png", "Café menu.SVG", "broken.svg", "nothing"]
    result = check(*files, "--json", "--fail-on", "review")
    assert result.exit_code == 2
    assert [(line["file"], "error" in line) for line in lines_of(result)] == [(f, "Caf" not in f) for f in files]
    told = check(*files)
    assert told.stderr.splitlines()[:2] == [
        "missing.svg does not exist.",
        "empty.png is empty; save or export it again.",
    ]
    assert told.stdout.endswith("1 file, 0 icons: nothing to fix in what was read. 4 files could not be read.\n")


def test_a_bug_with_one_file_does_not_stop_the_rest(folder, monkeypatch):
    (folder / "a.svg").write_text(BLANK)
    read_file = batch.read_file
    monkeypatch.delenv("GLYPHWISE_DEBUG", raising=False)
    monkeypatch.setattr(batch, "read_file", lambda path, **how: read_file(path, **how) if path.stem == "a" else 1 / 0)
    result = check("odd.svg", "a.svg", "--json")
    odd, plain = lines_of(result)
    assert result.exit_code == 70
    assert "ZeroDivisionError" in odd["error"]
    assert plain["icons"] == []


def test_what_was_not_seen_is_a_warning_and_never_no_faults(folder):
    (folder / "a.svg").write_text(BLANK.replace("</svg>", '<image href="bar.png" width="64" height="64"/></svg>'))
    result = check("a.svg", "--fail-on", "warning", "--report", "a.html")
    assert result.exit_code == 1
    assert "not-checked" in result.stdout and "bar.png" in result.stdout and "no faults" not in result.stdout
    (folder / "b.svg").write_text(BLANK)
    assert "no faults" not in check("b.svg", "gone.svg").stdout.splitlines()[-1]


@pytest.mark.parametrize(
    "command",
    ["check", "rate", "compare", "study import", "study new", "tips import", "tips export", "check a.svg --report"],
)
def test_a_file_name_cannot_steer_the_terminal(folder, command):
    result = CliRunner().invoke(main, [*command.split(), "a\x1b]0;title\x07\x9b2J.csv"], color=True)
    assert result.exit_code == 2
    assert r"a\x1b]0;title\x07\x9b2J.csv" in result.stderr
    assert "\x1b" not in result.output


def test_a_sheet_that_lacks_a_part_is_compared_and_says_so(folder, phone_svg):
    lacking = phone_svg.read_text().replace("</svg>", '<image href="logo.png" width="9" height="9"/></svg>')
    (folder / "sheet.svg").write_text(lacking)
    result = CliRunner().invoke(main, ["compare", "sheet.svg"])
    assert result.exit_code == 0
    assert "logo.png" in result.stderr
    assert "Left out, wholly or in part: sheet.svg." in result.stdout


def test_fail_on_passes_a_design_without_such_findings(folder):
    (folder / "a.svg").write_text(BLANK)
    assert check("a.svg", "--fail-on", "review").exit_code == 0


def test_the_team_file_beside_a_design_applies(folder, phone_svg):
    shutil.copy(phone_svg, folder)
    (folder / "glyphwise.toml").write_text('ignored_rules = ["low-contrast"]')
    assert "low-contrast" not in check("phone.svg").stdout


def test_a_pool_gives_what_one_process_gives(folder, monkeypatch):
    star = "M12 2l3 7h7l-5.500 5 2 8-6.500-4.500L5.500 22l2-8L2 9h7z"
    (folder / "a.svg").write_text(labelled_icon(star, "favourite"))
    (folder / "b.svg").write_text(labelled_icon(star, "print"))
    (folder / "c.svg").touch()
    with monkeypatch.context() as patch:
        patch.setattr(batch, "_pool", None)
        alone = lines_of(check(".", "--json"))
    assert "one-icon-two-functions" in {finding["rule"] for line in alone[:2] for finding in line["findings"]}
    monkeypatch.setattr(batch, "POOL_COST", 0)
    assert lines_of(check(".", "--json")) == alone


def crash_on_b(path):
    if path.name == "b":
        os._exit(1)
    return batch.Outcome(path)


def test_a_file_that_kills_its_process_does_not_stop_the_rest(folder):
    outcomes = list(batch.in_processes(crash_on_b, [folder / name for name in "abc"], 2))
    assert [(outcome.path.name, bool(outcome.error)) for outcome in outcomes] == [
        ("a", False),
        ("b", True),
        ("c", False),
    ]


def test_report(folder, phone_svg):
    assert check(phone_svg, "--report", "missing/out.html").exit_code == 2
    (review,) = lines_of(check(phone_svg, "--report", "out.html", "--json"))
    assert not any(icon["thumbnail"] for icon in review["icons"])
    assert "phone.svg" in (folder / "out.html").read_text(encoding="utf-8")


def test_repeats_share_a_row_and_long_lists_of_places_are_cut():
    icons = [
        Icon(box=Box(0, 30 * row, 24, 24), confidence=1, name="more", repeat_of=0 if row else None) for row in range(6)
    ]
    finding = Finding(rule="small-target", severity="warning", message="Too\x1b[2J small.", icons=list(range(6)))
    text = click.unstyle(
        review_text.of_review(Review(file="a", width=1, height=1, icons=icons, findings=[finding]), with_icons=True)
    )
    assert "more x6" in text
    assert "small-target: more at 0, 0; more at 0, 30; more at 0, 60; and 3 more" in text
    assert "Too[2J small." in text
