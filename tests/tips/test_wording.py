import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion_server.core.errors import StoreError
from companion_server.results.tips import Wording
from companion_server.store.team import Team
from companion_server.tips import wording
from companion_server.tips.writer import suggest

IMPORTS = "import os; from companion_server.tips import wording; from companion_server.results.tips import Wording\n"


def test_an_accepted_edit_wins_in_its_context_and_is_offered_elsewhere():
    wording.remember(Wording(label="Archive chat", infotip="Files it away.", screen="Inbox"))
    here, elsewhere = suggest("archive chat…", screen="INBOX"), suggest("Archive chat", screen="Search")
    assert (here.infotip, here.source, here.preselected) == ("Files it away.", "accepted", True)
    assert elsewhere.source == "library"
    assert elsewhere.alternatives[0] == "Files it away."


def test_an_icons_edit_is_kept_under_the_tips_own_label():
    tip = suggest(icon="delete", screen="Invoices")
    wording.remember(Wording(label=tip.label, tooltip="Void invoice", menu=tip.menu, screen=tip.screen))
    assert suggest(icon="delete", screen="Invoices").tooltip == "Void invoice"
    assert suggest(icon="delete", screen="Customers").tooltip == "Delete customer"


def test_precedence_is_accepted_then_team_file_then_imported():
    team = Team(wording=(Wording(label="Sync", infotip="From the file."),))
    wording.put(wording.texts_of(Wording(label="Sync", tooltip="Sync now", infotip="Imported."), "imported"))
    assert suggest("Sync").infotip == "Imported."
    assert (suggest("Sync", team=team).tooltip, suggest("Sync", team=team).infotip) == ("Sync now", "From the file.")
    wording.remember(Wording(label="Sync", infotip="Accepted."))
    assert suggest("Sync", team=team).infotip == "Accepted."
    assert wording.in_force() == [Wording(label="Sync", tooltip="Sync now", infotip="Accepted.")]


def test_the_teams_wording_holds_for_any_language():
    wording.remember(Wording(label="Löschen", infotip="Entfernt die Datei."))
    assert (suggest("Löschen").infotip, suggest("Löschen").note) == ("Entfernt die Datei.", None)


def test_a_near_label_of_the_team_is_an_alternative():
    wording.put(wording.texts_of(Wording(label="Tune the flux capacitors", infotip="Sets the year."), "imported"))
    assert suggest("Tune flux capacitor").alternatives[0] == "Sets the year."


def test_forget_removes_only_what_is_named():
    for screen in ("Inbox", "Search"):
        wording.remember(Wording(label="Mute chat", infotip="Quiet.", screen=screen))
    assert wording.forget("mute chat", screen="Inbox") == 1
    assert [stored.wording.screen for stored in wording.everything()] == ["Search"]


def test_a_lookup_creates_no_store(glyphwise_home):
    before = set(glyphwise_home.iterdir())
    suggest("Archive chat")
    assert set(glyphwise_home.iterdir()) == before


def test_two_processes_write_at_once():
    script = IMPORTS + "for n in range(40): wording.remember(Wording(label=f'{os.getpid()} {n}', tooltip='Tip'))"
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(wording.everything()) == 80


def test_a_crash_during_an_import_loses_nothing_accepted():
    script = IMPORTS + (
        "wording.remember(Wording(label='Kept', tooltip='Tip'))\n"
        "rows = (Wording(label=f'n {n}', tooltip='x' * 999) if n < 5000 else os._exit(9) for n in range(5001))\n"
        "wording.put(text for row in rows for text in wording.texts_of(row, 'imported'))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert [stored.wording.label for stored in wording.everything()] == ["Kept"]


def test_a_damaged_store_is_named_and_left_as_it_is():
    wording.STORE.path.write_bytes(b"not a database" * 99)
    with pytest.raises(StoreError, match=r"wording\.sqlite"):
        wording.remember(Wording(label="Save", tooltip="Keep"))
    assert wording.STORE.path.read_bytes() == b"not a database" * 99


def test_a_newer_store_is_refused():
    with closing(sqlite3.connect(wording.STORE.path)) as store:
        store.execute(f"PRAGMA user_version = {wording.STORE.format + 1}")
    with pytest.raises(StoreError, match="newer"):
        suggest("Save")


DIFFERENT_LABELS = [
    ("A+", "A-"), ("< 5 km", "> 5 km"), ("दिन", "दान"), ("C", "C#"), ("x²", "x₂"), ("Move ←", "Move →"), ("-5", "5"),
    ("1:2", "1/2"), ("10 €", "10 $"), ("กิน", "กัน"), ("👍", "👎"), ("Grade A-", "Grade A"), ("50%", "50"),
]  # fmt: skip


@pytest.mark.parametrize("labels", DIFFERENT_LABELS)
def test_labels_that_differ_by_a_symbol_or_a_vowel_sign_keep_their_own_tips(labels):
    for label in labels:
        wording.remember(Wording(label=label, infotip=f"For {label}."))
    assert [suggest(label).infotip for label in labels] == [f"For {label}." for label in labels]


@pytest.mark.parametrize("label", ["sign-in…", "Sign in:", "&Sign  In", "Sign in (3)", "Sign in →", "Sign in *"])
def test_mere_punctuation_makes_no_other_label(label):
    wording.remember(Wording(label="Sign in", infotip="Ours."))
    assert suggest(label).infotip == "Ours."


def test_a_store_of_the_first_format_opens_whole():
    """The file was written by Glyphwise 0.1, whose keys for "A+" and "< 5 km" were "a" and "5 km"."""
    shutil.copy(Path(__file__).with_name("wording-format-1.sqlite"), wording.STORE.path)
    assert [suggest(label).infotip for label in ("A+", "< 5 km", "दिन")] == ["Larger.", "Near.", "Day."]
    assert [suggest(label).source for label in ("A-", "> 5 km", "दान")] == ["label"] * 3
    assert suggest(icon="delete", screen="Invoices").tooltip == "Void invoice"
    assert (suggest("Sync").tooltip, suggest("Sync").infotip) == ("Sync now", "Accepted.")
    assert len(wording.everything()) == 6
    assert wording.similar("Syncing", 1, any_word=True)[0].subject.label == "Sync"


def test_no_infotip_is_remembered_and_beats_an_import():
    wording.put(wording.texts_of(Wording(label="Archive chat", infotip="Imported."), "imported"))
    wording.remember(Wording(label="Archive chat", infotip=""))
    tip = suggest("Archive chat")
    assert (tip.infotip, tip.preselected, tip.source) == (None, False, "accepted")


def test_a_wider_edit_replaces_the_narrower_one_of_the_control_that_it_was_made_on():
    for screen in ("Inbox", "Search"):
        wording.remember(Wording(label="Mute", screen=screen, infotip=f"{screen} only."), "screen")
    wording.remember(Wording(label="Mute", screen="Inbox", infotip="Anywhere."), "everywhere")
    said = [suggest("Mute", screen=screen).infotip for screen in ("Inbox", "Search", "Call")]
    assert said == ["Anywhere.", "Search only.", "Anywhere."]


def test_forgetting_leaves_nothing_of_the_text_on_disk(glyphwise_home):
    wording.remember(Wording(label="Kept", infotip="Stays."))
    for version in ("Zanzibar first.", "Zanzibar " + "long " * 2000):
        wording.remember(Wording(label="Quokka launch", screen="Xylophone", infotip=version))
    wording.forget("Quokka launch")
    on_disk = b"".join(path.read_bytes() for path in glyphwise_home.glob("wording.*")).lower()
    assert [word for word in (b"zanzibar", b"quokka", b"xylophone", b"stays") if word in on_disk] == [b"stays"]
