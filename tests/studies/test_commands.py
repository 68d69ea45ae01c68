import json
import re
import textwrap
from base64 import b64decode
from email.message import EmailMessage
from pathlib import Path

import lxml.html
import pytest

from companion_server.studies import store
from tests.studies.simulated import write_table

HOME, BELL, LOCK = ("home-outline.svg", "Home"), ("bell-outline.svg", "Notifications"), ("lock-outline.svg", "Lock")
ROWS = [
    ("simulated-1", *HOME, 5, 5, 51, "Business"),
    ("simulated-1", *BELL, "4.0", 3, "", ""),
    ("simulated-2", *HOME, 3, 4, 50, ""),
    ("simulated-2", *BELL, 2, 4, 50, ""),
]


def survey_in(page):
    return json.loads(b64decode(lxml.html.parse(page).find(".//script[@id='survey']").text))


def answer_file(name="answers.json", **changes):
    answers = [{"icon": 0, "semantics": 5, "familiarity": 4}, {"icon": 1, "semantics": 2, "familiarity": 3}]
    content = {"glyphwise_answers": 1, "study": store.studies()[0].id, "name": "Bar", "rater": "simulated"}
    Path(name).write_text(json.dumps(content | {"age": "elders", "occupation": None, "answers": answers} | changes))
    return name


def raters(run, *name):
    return run("study", "show", *name, "--json").records[0]["raters"]


@pytest.fixture
def study(run, icons, tmp_path):
    write_table(tmp_path / "Bar.csv", [HOME, BELL], ("file", "function"))
    run("study", "new", "--from", "Bar.csv")


def test_the_survey_holds_functions_and_pictures_but_no_file_name(study):
    survey = survey_in("bar-survey.html")
    assert [icon["function"] for icon in survey["icons"]] == ["Home", "Notifications"]
    assert all(b64decode(icon["picture"]).startswith(b"\x89PNG") for icon in survey["icons"])
    assert "-outline" not in json.dumps(survey)


def test_a_study_can_be_made_again_but_not_changed(run, study, tmp_path):
    run("study", "import", answer_file())
    write_table(tmp_path / "Bar.csv", [BELL, HOME], ("file", "function"))
    run("study", "new", "--from", "Bar.csv", "--out", "again.html")
    run("study", "survey", "bar", "--out", "stored.html")
    assert survey_in("again.html") == survey_in("stored.html") == survey_in("bar-survey.html")
    assert "already named" in run("study", "new", "--from", "icons.csv", "--name", "BAR", status=2).stderr
    assert raters(run)["everyone"] == 1


def test_a_design_gives_the_icons_whose_function_it_states(run, desktop_svg):
    run("study", "new", desktop_svg)
    assert {"delete", "print"} <= {icon["function"].lower() for icon in survey_in("desktop-survey.html")["icons"]}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("heart-outline.svg home-outline.svg", "No function is known for heart-outline.svg"),
        ("home-outline.svg gone.svg", "gone.svg does not exist"),
        ("home-outline.svg home-outline.svg", "at least 2"),
        ("--from icons.csv --out icons.csv", "written as .html"),
    ],
)
def test_a_faulty_survey_is_not_made(run, icons, words, cause):
    assert cause in run("study", "new", *words.split(), status=2).stderr
    assert store.studies() == []


def test_a_survey_replaces_only_a_survey(run, icons, tmp_path):
    (tmp_path / "index.html").write_text("<h1>Our site</h1>")
    assert "not replaced" in run("study", "new", "--from", "icons.csv", "--out", "index.html", status=2).stderr
    assert store.studies() == []
    run("study", "new", "--from", "icons.csv")
    run("study", "survey")
    run("study", "survey", "--out", "index.html", status=2)
    assert (tmp_path / "index.html").read_text() == "<h1>Our site</h1>"


def test_importing_twice_counts_nobody_twice(run, study, tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    answer_file("inbox/answers.json"), answer_file("inbox/answers (1).JSON")
    write_table(inbox / "wave.csv", ROWS)
    assert [line["added"] for line in run("study", "import", "--json", inbox).records] == [1, 0, 2]
    write_table(tmp_path / "sorted.csv", reversed(ROWS))
    (tmp_path / "export.csv").write_bytes(run("study", "export").stdout_bytes)
    again = run("study", "import", "--json", inbox, "sorted.csv", "export.csv").records
    assert [(line["study"], line["added"]) for line in again] == [("Bar", 0)] * 5
    assert raters(run) == {"everyone": 3, "adults": 1, "elders": 2, "technology": 0, "business": 1, "other": 0}


def test_accents_stored_another_way_name_the_same_rater(run, study, tmp_path):
    tables = [
        write_table(tmp_path / f"{number}.csv", [(rater, *row[1:]) for row in ROWS[2:]])
        for number, rater in enumerate(("simul\u00e9", "simule\u0301"))
    ]
    assert [line["added"] for line in run("study", "import", "--json", *tables).records] == [1, 0]


def test_other_answers_under_a_known_id_replace_nothing_unasked(run, study, tmp_path):
    run("study", "import", write_table(tmp_path / "first.csv", ROWS[2:]))
    second = write_table(tmp_path / "second.csv", [*ROWS[:3], ("simulated-2", *BELL, 5, 5, 50, "")])
    assert "--replace" in run("study", "import", second, status=2).stderr
    assert raters(run)["everyone"] == 1
    run("study", "import", second, "--replace")
    assert run("study", "show", "--json").records[0]["icons"][1]["semantics"]["counts"] == [0, 0, 0, 1, 1]
    run("study", "remove", "Bar", "--rater", "simulated-1")
    assert raters(run)["everyone"] == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"glyphwise_answers": 2}, "newer Glyphwise"),
        ({"glyphwise_answers": None}, "not an answer file"),
        ({"study": "other"}, "not stored here"),
        ({"answers": [{"icon": 2, "semantics": 1, "familiarity": 1}]}, "does not have"),
        ({"answers": [{"icon": 0, "semantics": 6, "familiarity": 1}]}, "damaged"),
    ],
)
def test_a_bad_answer_file_does_not_stop_the_rest(run, study, changes, cause):
    bad, good = run("study", "import", "--json", answer_file("bad.json", **changes), answer_file(), status=2).records
    assert cause in bad["error"]
    assert good["added"] == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("simulated-3", *HOME, 7, 1, "", ""), 'Line 6 of wave.csv has "7" under semantics'),
        (("simulated-3", *HOME, 3, "3.5", "", ""), "a whole number"),
        (("simulated-3", *HOME, 3, 3, "45-54", ""), "under age"),
        (("simulated-3", *HOME, 3, 3, "", "nurse"), "technology, business or other"),
        (("simulated-1", *HOME, 5, 5, 20, ""), "Lines 2 and 6"),
        (("", *HOME, 3, 3, "", ""), "names no rater"),
        (("simulated-3", *LOCK, 3, 3, "", ""), "no such icon"),
    ],
)
def test_a_bad_row_is_named_and_none_of_its_table_imported(run, study, tmp_path, row, cause):
    table = write_table(tmp_path / "wave.csv", [*ROWS, row])
    assert cause in run("study", "import", table, "--study", "Bar", status=2).stderr
    assert raters(run)["everyone"] == 0


def test_numbers_and_gaps_as_statistics_tools_write_them(run, study, tmp_path):
    rows = [("simulated", *HOME, "2E+00", "4.00e+00", "6.4e+01", "NA"), ("simulated", *BELL, "3,0", "n/a", "NaN", "")]
    run("study", "import", write_table(tmp_path / "wave.csv", rows))
    (rater,) = store.raters_of(store.studies()[0])
    assert [(answer.semantics, answer.familiarity) for answer in rater.answers] == [(2, 4), (3, None)]
    assert (rater.age, rater.occupation) == ("elders", None)


PASTED = {
    "fenced": lambda text: f"```json\n{text}\n```\n",
    "greeted": lambda text: f"Hi Sam {{wave}},\n\nhere you go: {text} Thanks!\n-- \nA. {{Rater}}",
    "wrapped": lambda text: "\r\n".join(textwrap.wrap(text, 13)),
    "quoted": lambda text: "She wrote:\n" + "".join(f"> > {line}\n" for line in textwrap.wrap(text, 13)),
    "curled": lambda text: re.sub('"(.*?)"', r"“\1”", text).replace(" ", "\xa0"),
    "numbers as text": lambda text: re.sub(r": (\d)", r': "\1"', text),
    "sorted": lambda text: json.dumps(json.loads(text), sort_keys=True, indent=2),
}


@pytest.mark.parametrize("kind", PASTED)
def test_pasted_answers_are_found_in_a_folder(run, study, tmp_path, kind):
    (inbox := tmp_path / "inbox").mkdir()
    (inbox / "from Ann.txt").write_text(PASTED[kind](Path(answer_file()).read_text()), encoding="utf-8")
    (inbox / "notes.txt").write_text("Ask Bo again")
    (inbox / "from Cy.docx").write_bytes(b"PK")
    assert "from Cy.docx, notes.txt" in run("study", "import", inbox).stderr
    (rater,) = store.raters_of(store.studies()[0])
    assert (rater.id, [answer.semantics for answer in rater.answers]) == ("simulated", [5, 2])


def test_a_saved_mail_gives_every_rater_in_it(run, study):
    mail = EmailMessage()
    mail.set_content("Voilà\n" + "\n".join(Path(answer_file(rater=rater)).read_text() for rater in "ab"))
    Path("answers.eml").write_bytes(bytes(mail))
    assert run("study", "import", "--json", "answers.eml").records[0]["added"] == 2


def test_a_paste_that_was_cut_short_is_refused(run, study):
    Path("cut.txt").write_text(Path(answer_file()).read_text()[:-20])
    assert "cut short" in run("study", "import", "cut.txt", status=2).stderr


def test_a_table_needs_no_icon_files_once_its_study_is_named(run, study, tmp_path):
    table = write_table(tmp_path / "wave.csv", [(rater, file[:-4].upper(), *rest) for rater, file, *rest in ROWS])
    assert "--study" in run("study", "import", table, status=2).stderr
    run("study", "import", table, "--study", "bar")
    assert raters(run)["everyone"] == 2


def test_a_table_of_redrawn_icons_is_a_study_of_its_own(run, study, tmp_path):
    (tmp_path / "home-filled.svg").replace(tmp_path / HOME[0])
    run("study", "import", write_table(tmp_path / "wave.csv", [*ROWS, ("simulated-3", *HOME, 3, 3, "", "")]))
    listed = [(one["name"], one["kept"], one["dropped"]) for one in run("study", "list", "--json").records]
    assert listed == [("Bar", 0, 0), ("wave", 2, 1)]


def test_an_export_runs_no_formula(run, study):
    run("study", "import", answer_file(rater="=1+1"))
    assert '"\'=1+1"' in run("study", "export").stdout
