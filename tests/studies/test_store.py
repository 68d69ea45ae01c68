import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion_server.core.errors import StoreError
from companion_server.studies import applying, store
from companion_server.studies.records import Study, StudyFit
from tests.studies.simulated import simulated_rater

STUDY = Study(id="1", name="Simulated", icons=[], icons_each=3, meanings={})

KILLED_IMPORT = """
import os
from companion_server.studies import store
from companion_server.studies.records import IconAnswer, Rater
answers = [IconAnswer(0, 4, 4)] * 200
store.add(store.studies()[0], (
    Rater(id=f"simulated-{n}", age=None, occupation=None, asked=1, answers=answers) if n < 500 else os._exit(9)
    for n in range(501)
))
"""


def test_a_kill_during_an_import_loses_no_rating():
    rater = simulated_rater((0, 4, 4))
    store.add(STUDY, [rater])
    before = store.state()
    assert subprocess.run([sys.executable, "-c", KILLED_IMPORT]).returncode == 9
    assert (store.raters_of(STUDY), store.state()) == ([rater], before)


def test_a_fit_that_an_import_overtook_is_not_used():
    store.add(STUDY, [simulated_rater(id="simulated-1")])
    revision = store.state().revision
    store.add(STUDY, [simulated_rater(id="simulated-2")])
    store.save_fit(StudyFit(), revision, applying.models_digest())
    assert applying.current_fit() is None


@pytest.mark.parametrize("command", ["study list", "study new --from icons.csv", "rate home-outline.svg"])
def test_a_damaged_study_store_is_named_and_kept(run, icons, command):
    store.DATABASE.path.write_bytes(b"not a database" * 99)
    assert str(store.DATABASE.path) in run(*command.split(), status=2).stderr
    assert store.DATABASE.path.read_bytes() == b"not a database" * 99


def test_a_damaged_record_is_named():
    store.add(STUDY)
    with closing(sqlite3.connect(store.DATABASE.path)) as database, database:
        database.execute("UPDATE studies SET record = substr(record, 1, 9)")
    with pytest.raises(StoreError, match=r"studies\.sqlite"):
        store.studies()


def test_a_newer_study_store_is_refused():
    with closing(sqlite3.connect(store.DATABASE.path)) as database:
        database.execute(f"PRAGMA user_version = {store.DATABASE.format + 1}")
    with pytest.raises(StoreError, match="newer"):
        store.add(STUDY)


def test_a_rating_creates_no_store(run, icons):
    run("rate", "home-outline.svg")
    assert not store.DATABASE.path.exists()
