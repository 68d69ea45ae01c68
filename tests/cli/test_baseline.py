"""The baseline's bookkeeping, on reviews that are written out here."""

from pathlib import Path

import pytest

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.results.keys import Culprit, recurrences, with_keys
from companion_server.results.ratings import Source
from companion_server.results.review import Finding, Icon, Review
from companion_server.tasks.baseline import BaselineEntry, baseline_to_update, read_baseline

KNOWN = Path("known.toml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a.svg", "b.svg":
        Path(name).touch()


def review(*names, label=None, message="Pale.", source=None):
    """With one finding for each icon."""
    shared = {"label": label, "layer_name": "", "source": source and Source("set", source, "Set")}
    icons = [Icon(box=Box(0, 0, 24, 24), confidence=1, name=name, **shared) for name in names]
    findings = [Finding(rule="pale", severity="warning", message=message, icons=[row]) for row in range(len(names))]
    return with_keys(Review(file="", width=1, height=1, icons=icons, findings=findings))


def designs(**reviews):
    return {Path(f"{name}.svg"): one for name, one in reviews.items()}


def accept(**reviews):
    baseline_to_update(KNOWN).accepting(designs(**reviews)).write()


def compared(**reviews):
    comparison = read_baseline(KNOWN).compare(designs(**reviews))
    return [one.known for review in comparison.reviews.values() for one in review.findings], sorted(comparison.stale)


def test_the_file_is_sorted_plain_text():
    accept(b=review("star"), a=review("home", "bell", "home", label="Inbox"))
    assert KNOWN.read_text().splitlines()[1:] == [
        "format = 1",
        "",
        "[files]",
        '"a.svg" = [',
        '  { rule = "pale", what = "bell", function = "Inbox" },',
        '  { rule = "pale", what = "home", function = "Inbox", count = 2 },',
        "]",
        '"b.svg" = [',
        '  { rule = "pale", what = "star" },',
        "]",
    ]


def test_one_more_of_a_known_fault_is_new_here_and_in_another_file():
    accept(a=review("bell"))
    assert compared(a=review("bell", "bell"), b=review("bell")) == ([True, False, False], [])


def test_an_icon_may_gain_a_function_but_not_change_it():
    accept(a=review("bell"), b=review("cart", label="Reports"))
    now = {"a": review("bell", label="Alerts"), "b": review("cart", label="Archive")}
    assert compared(**now) == ([True, False], [BaselineEntry("b.svg", "pale", Culprit("cart", "Reports"))])


@pytest.mark.parametrize(
    ("name", "source", "is_known"),
    [("clock", "history-line", True), ("history", "restore", True), ("history", None, True), ("clock", "time", False)],
)
def test_either_its_name_or_its_source_tells_an_icon(name, source, is_known):
    accept(a=review("history", source="history-line"))
    assert compared(a=review(name, source=source))[0] == [is_known]


def test_a_renamed_file_keeps_its_findings_and_a_deleted_one_leaves_them_stale():
    accept(a=review("bell", "star"))
    Path("a.svg").unlink()
    assert compared(b=review("bell")) == ([True], [BaselineEntry("a.svg", "pale", Culprit("star"))])
    assert [*read_baseline(KNOWN).compare(designs(b=review("bell"))).pruned.entries] == [
        BaselineEntry("b.svg", "pale", Culprit("bell"))
    ]


def test_files_outside_the_run_are_neither_stale_nor_dropped():
    accept(a=review("bell"), b=review("star"))
    assert compared(a=review("bell")) == ([True], [])
    accept(a=review())
    assert [*read_baseline(KNOWN).entries] == [BaselineEntry("b.svg", "pale", Culprit("star"))]


def test_what_only_some_looks_find_may_come_and_go():
    looks = [designs(a=review("bell", "star")), designs(a=review("bell", "bell", "home"))]
    baseline_to_update(KNOWN).accepting(looks[0], looks[1:]).write()
    assert '{ rule = "pale", what = "home", wavers = true }' in KNOWN.read_text()
    assert compared(a=review("home", "bell", "bell", "bell")) == ([True, True, True, False], [])
    assert compared(a=review("bell")) == ([True], [])
    mended = read_baseline(KNOWN).compare(designs(a=review()))
    assert [*mended.stale] == [BaselineEntry("a.svg", "pale", Culprit("bell"))]
    assert sorted(entry.culprit.what for entry in mended.pruned.entries) == ["bell", "home", "star"]


def test_it_holds_from_any_folder(monkeypatch):
    accept(a=review("bell"))
    Path("below").mkdir()
    monkeypatch.chdir("below")
    (one,) = read_baseline(".." / KNOWN).compare({Path("../a.svg"): review("bell")}).reviews.values()
    assert one.findings[0].known


@pytest.mark.parametrize("label", ['"a" = 1\n[files]', "back\\slash\x7f\x00", "設定 🔔"])
def test_any_label_is_read_back(label):
    accept(a=review("bell", label=label))
    assert compared(a=review("bell", label=label)) == ([True], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer Glyphwise"),
        ("format = 1\n<<<<<<< HEAD", "line 2"),
        ('format = 1\nignored_rules = ["pale"]', "not a baseline"),
    ],
)
def test_only_a_sound_baseline_is_read_or_replaced(text, cause):
    KNOWN.write_text(text)
    for opening in read_baseline, baseline_to_update:
        with pytest.raises(InputError, match=cause):
            opening(KNOWN)


def test_findings_recur_whatever_their_figures_but_not_across_faults():
    messages = "It is 35% larger.", "It is 36.5% larger.", "It is 35% smaller."
    reviews = [review("bell", message=message) for message in messages]
    assert [len(one.reviews) for one in recurrences(reviews)] == [2, 1]
    assert len(recurrences([review("bell", "bell")])) == 2
