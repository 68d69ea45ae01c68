import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion_server.core.errors import StoreError
from companion_server.results.tips import Wording
from companion_server.store.team import Team
from companion_server.tips import wording
from companion_server.tips.writer import suggest

IMPORTS = "import os; from companion_server.tips import wording; from companion_server.results.tips import Wording\n"


def test_an_accepted_edit_wins_in_its_context_and_is_offered_elsewhere():
    wording.remember("Archive chat", infotip="Files it away.", screen="Inbox")
    here, elsewhere = suggest("archive chat…", screen="INBOX"), suggest("Archive chat", screen="Search")
    assert (here.infotip, here.source, here.preselected) == ("Files it away.", "accepted", True)
    assert elsewhere.source == "library"
    assert elsewhere.alternatives[0] == "Files it away."


def test_an_icons_edit_is_kept_under_the_tips_own_label():
    tip = suggest(icon="delete", screen="Invoices")
    wording.remember(tip.label, tooltip="Void invoice", menu=tip.menu, screen=tip.screen)
    assert suggest(icon="delete", screen="Invoices").tooltip == "Void invoice"
    assert suggest(icon="delete", screen="Customers").tooltip == "Delete customer"


def test_precedence_is_accepted_then_team_file_then_imported():
    team = Team(wording=(Wording(label="Sync", infotip="From the file."),))
    wording.add([Wording(label="Sync", tooltip="Sync now", infotip="Imported.")], "imported")
    assert suggest("Sync").infotip == "Imported."
    assert (suggest("Sync", team=team).tooltip, suggest("Sync", team=team).infotip) == ("Sync now", "From the file.")
    wording.remember("Sync", infotip="Accepted.")
    assert suggest("Sync", team=team).infotip == "Accepted."
    assert wording.in_force() == [Wording(label="Sync", tooltip="Sync now", infotip="Accepted.")]


def test_the_teams_wording_holds_for_any_language():
    wording.remember("Löschen", infotip="Entfernt die Datei.")
    assert (suggest("Löschen").infotip, suggest("Löschen").note) == ("Entfernt die Datei.", None)


def test_a_near_label_of_the_team_is_an_alternative():
    wording.add([Wording(label="Tune the flux capacitors", infotip="Sets the year.")], "imported")
    assert suggest("Tune flux capacitor").alternatives[0] == "Sets the year."


def test_forget_removes_only_what_is_named():
    for screen in ("Inbox", "Search"):
        wording.remember("Mute chat", infotip="Quiet.", screen=screen)
    assert wording.forget("mute chat", screen="Inbox") == 1
    assert [stored.wording.screen for stored in wording.everything()] == ["Search"]


def test_a_lookup_creates_no_store(glyphwise_home):
    before = set(glyphwise_home.iterdir())
    suggest("Archive chat")
    assert set(glyphwise_home.iterdir()) == before


def test_two_processes_write_at_once():
    script = IMPORTS + "for n in range(40): wording.remember(f'{os.getpid()} {n}', tooltip='Tip')"
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(wording.everything()) == 80


def test_a_crash_during_an_import_loses_nothing_accepted():
    script = IMPORTS + (
        "wording.remember('Kept', tooltip='Tip')\n"
        "wording.add((Wording(label=f'n {n}', tooltip='x' * 999) if n < 5000 else os._exit(9) for n in range(5001)),"
        " 'imported')"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert [stored.wording.label for stored in wording.everything()] == ["Kept"]


def test_a_damaged_store_is_named_and_left_as_it_is():
    wording.STORE.path.write_bytes(b"not a database" * 99)
    with pytest.raises(StoreError, match=r"wording\.sqlite"):
        wording.remember("Save", tooltip="Keep")
    assert wording.STORE.path.read_bytes() == b"not a database" * 99


def test_a_newer_store_is_refused():
    with closing(sqlite3.connect(wording.STORE.path)) as store:
        store.execute(f"PRAGMA user_version = {wording.STORE.format + 1}")
    with pytest.raises(StoreError, match="newer"):
        suggest("Save")
