"""From a table of simulated raters to the scores that commands and the companion give."""

import subprocess
import sys
from base64 import b64encode

import numpy as np
import pytest

from companion_server.rating.audiences import audience_choice
from companion_server.studies import applying
from companion_server.tasks import fit_studies as fitting
from tests.server.rig import ask, new_settings, running, websocket
from tests.studies.simulated import FUNCTIONS, points, write_table

UNSEEN = ("copy-outline.svg", "lock-outline.svg")
"""Left out of the study, while their filled twins are in it."""
UNKNOWN_TO_ELDERS = ("Copy", "Filter", "Bookmark", "Settings")


@pytest.fixture
def table(run, icons, tmp_path):
    """Adults agree with the default. Elders rate every icon lower, and know some drawings far less than others."""
    rng = np.random.default_rng(0)
    studied = [icon for icon in icons if icon[0] not in UNSEEN]
    rated = {rating["file"]: rating for rating in run("rate", "--json", "--from", "icons.csv").records}
    defaults = np.array([(rated[file]["semantics"], rated[file]["familiarity"]) for file, _ in studied])
    dislike = np.array([(1.2, 2.5 if function in UNKNOWN_TO_ELDERS else 1) for _, function in studied])
    rows = [
        (f"simulated-{age}-{number}", *icon, *answer, age, "")
        for age, opinions in ((30, defaults), (70, defaults - dislike))
        for number in range(15)
        for icon, answer in zip(studied, points(opinions, rng, generosity=0.2), strict=True)
    ]
    return write_table(tmp_path / "simulated.csv", rows)


def rating(run, file="copy-outline.svg", function="Copy", audience="elders"):
    return run("rate", "--json", file, "--function", function, "--audience", audience).records[0]


def test_only_winners_are_used_and_only_while_their_study_is_stored(run, table):
    copy, lock, adults = rating(run), rating(run, "lock-outline.svg", "Lock"), rating(run, audience="adults")
    assert "elders (semantics, familiarity)" in run("study", "import", table).stdout

    verdicts = {(one["audience"], one["score"]): one["verdict"] for one in run("study", "fit", "--json").records}
    assert (verdicts["adults", "familiarity"], verdicts["business", "semantics"]) == ("no-clear-win", "too-few-raters")
    assert rating(run, audience="adults") == adults

    new_copy, new_lock = rating(run), rating(run, "lock-outline.svg", "Lock")
    assert new_copy["from_study"] == ["semantics", "familiarity"]
    assert new_copy["semantics"] < copy["semantics"] - 0.5
    assert copy["familiarity"] - new_copy["familiarity"] > lock["familiarity"] - new_lock["familiarity"] + 0.3
    assert rating(run, function="Qzxv")["from_study"] == ["familiarity"]
    assert "15 raters" in audience_choice("elders").explanation

    run("study", "remove", "simulated", "--yes")
    assert rating(run) == copy


def test_praise_for_unusual_icons_does_not_wave_through_wrong_ones(run, icons, tmp_path):
    rng = np.random.default_rng(0)
    functions = list(FUNCTIONS)
    unusual = [(file, functions[functions.index(function) - 3]) for file, function in icons]
    rows = [
        (f"simulated-{number}", *icon, *answer, 70, "")
        for number in range(15)
        for icon, answer in zip(unusual, points(np.full((len(icons), 2), 4.3), rng), strict=True)
    ]
    run("study", "import", write_table(tmp_path / "simulated.csv", rows))
    assert rating(run, *unusual[0])["semantics"] > 3.5
    assert rating(run, "home-outline.svg", "Print")["semantics"] < 2.5


def test_a_running_companion_picks_them_up(run, table, tmp_path):
    icon = {"kind": "file", "name": "copy.svg", "data": b64encode((tmp_path / UNSEEN[0]).read_bytes()).decode()}
    settings = new_settings()
    with running(settings), websocket(settings) as socket:
        before = ask(socket, "rate", icon=icon, audience="elders")["rating"]
        run("study", "import", table)
        after = ask(socket, "rate", icon=icon, audience="elders")["rating"]
    assert (before["from_study"], after["from_study"]) == ([], ["semantics", "familiarity"])
    assert after["familiarity"] < before["familiarity"] - 0.5


def test_check_uses_them_without_scikit_learn(run, table, phone_svg):
    run("study", "import", table)
    script = "import sys; sys.modules['sklearn'] = None; from companion_server.cli import main; main()"
    check = [sys.executable, "-c", script, "check", "--json", "--audience", "elders", phone_svg]
    assert b'"from_study":["semantics","familiarity"]' in subprocess.run(check, capture_output=True, check=True).stdout


def test_every_command_that_rates_says_when_they_are_used(run, table, phone_svg):
    assert "your studies" not in run("check", phone_svg, "--audience", "elders").stdout
    run("study", "import", table)
    for words in ("check", phone_svg), ("check", phone_svg, "--no-icons"), ("compare", *UNSEEN), ("rate", *UNSEEN):
        assert run(*words, "--audience", "elders").stdout.count("15 raters in your studies") == 1


def test_a_fit_for_other_models_is_made_again_from_the_stored_icons(run, table, tmp_path, monkeypatch):
    default = rating(run)
    run("study", "import", table)
    predicted = rating(run)
    for module in (applying, fitting):
        monkeypatch.setattr(module, "models_digest", lambda: "a later release")
    assert applying.study_note("everyone") == applying.OUT_OF_DATE

    for path in (table, *tmp_path.glob("*-filled.svg")):
        path.unlink()
    assert rating(run) == predicted != default


def test_the_same_answers_in_two_studies_count_once(run, table):
    run("study", "import", table)
    once = run("study", "fit", "--json").records
    run("study", "import", table, "--study", "Simulated again")
    assert run("study", "fit", "--json").records == once
