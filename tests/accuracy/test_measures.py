"""The measures' own arithmetic, on answers that are made up."""

import json

import pytest
from click.testing import CliRunner

from accuracy import command, faults, finding, meaning, tips
from accuracy.__main__ import main
from accuracy.figures import Figure
from tests.accuracy import floors


def values(figures):
    return {title: round(figure.value, 3) for title, figure in figures.items()}


@pytest.fixture
def answer(monkeypatch):
    return lambda question, answers: monkeypatch.setattr(command, question, lambda *_: answers)


def write_labels(folder, *lines):
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, lines)))


def icon(x, name=None, size=10):
    return {"box": [x + 5 - size / 2, 5 - size / 2, size, size], "confidence": 0.9, "name": name, "class": name}


def truth(x, **known):
    return {"box": [x / 100, 0, x / 100 + 0.1, 1], **known}


def test_a_box_is_matched_once_and_by_a_detection_of_its_size(tmp_path, answer):
    icons = [truth(0, names=["Users"]), truth(20, names=["edit"]), truth(40, names=["home"])]
    write_labels(tmp_path, {"file": "a", "icons": icons, "ignore": [truth(80)["box"]]})
    found = [icon(0, "user"), icon(1, "user"), icon(20, "cut"), icon(40, "home", size=40), icon(80)]
    answer("check", [{"width": 100, "height": 10, "icons": found}])
    assert list(values(finding.measure(tmp_path)).values()) == [0.5, 0.667, 0.571, 0.25, 0.333, 0.286]


def test_classes_that_nobody_labelled_are_left_out_and_a_refused_file_is_a_miss(tmp_path, answer):
    design = {"file": "a", "classes": ["add", "menu"], "icons": [truth(0, **{"class": "add"})]}
    write_labels(tmp_path, design, design)
    found = [icon(0, "add"), icon(20, "menu"), icon(40, "star")]
    answer("check", [{"width": 100, "height": 10, "icons": found}, {"error": "Unreadable."}])
    assert list(values(finding.measure(tmp_path)).values()) == [0.5, 0.5, 0.5, 0.667, 0]


@pytest.mark.parametrize(
    ("finding", "caught", "alarms"),
    [
        ({"rule": "odd-size", "icons": [0]}, 1, 0),
        ({"rule": "odd-size", "icons": [0, 1]}, 1, 0.5),
        ({"rule": "odd-size", "icons": [0], "chore": True}, 0, 0),
        ({"rule": "unclear-icon", "icons": [0]}, 0, 0),
    ],
)
def test_a_fault_is_caught_by_a_fitting_rule_on_its_own_icon(tmp_path, answer, finding, caught, alarms):
    (tmp_path / "clean.svg").touch()
    (tmp_path / "big.svg").touch()
    clean = {"file": "clean.svg", "clean": "clean.svg", "icons": 2, "faults": []}
    write_labels(tmp_path, clean, clean | {"file": "big.svg", "faults": [{"kind": "size", "at": [5, 5], "with": []}]})
    answer("check", [{"icons": [icon(0), icon(50)], "findings": found} for found in ([], [finding])])
    assert list(values(faults.measure(tmp_path)).values()) == [caught, alarms, caught]


def test_no_score_is_neither_a_complaint_nor_a_success(tmp_path, answer):
    (tmp_path / "pairs.csv").write_text("label,shipped,decoy\nOne,a,b\nTwo,a,b\n")
    (tmp_path / "icons.json").write_text('{"a": "", "b": ""}')
    answer("rate", [{"semantics": score} for score in (4, None, 2, None)])
    assert list(values(meaning.pairs(tmp_path)).values()) == [0.5, 0.5, 0, 0.5]


def test_silence_echoes_and_wrong_senses_are_not_well_formed(tmp_path, answer):
    (tmp_path / "cases.csv").write_text("label,menu,screen,must,never\n" + "Mute,,Call,mute|micro,speaker\n" * 4)
    said = ("Turns your microphone off.", None, "Mutes the call.", "Mutes the speakers for now.")
    answer("tip", [{"infotip": infotip} for infotip in said])
    assert values(tips.measure(tmp_path / "cases.csv")) == {"well formed": 0.25, "wrong sense": 0.25, "silent": 0.25}


@pytest.mark.parametrize(("cases", "failing"), [(0, 0), (1, 0), (2, 2)])
def test_a_floor_spares_one_case_and_not_two(tmp_path, monkeypatch, cases, failing):
    def figures(worse):
        return {"caught": Figure((30 - worse) / 40, 40), "alarms": Figure(worse / 40, 40, lower_is_better=True)}

    monkeypatch.setattr(floors, "FILE", tmp_path / "floors.toml")
    floors.write({"faults": figures(0)})
    assert len(floors.shortfalls(figures(cases), floors.read()["faults"])) == failing


def test_a_missing_set_is_named_before_anything_is_measured(tmp_path):
    result = CliRunner().invoke(main, [str(tmp_path), "tips"])
    assert result.exit_code == 2
    assert "has no tips/cases.csv" in result.stderr
