"""The studies, their raters and the latest fit, in SQLite."""

import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

import msgspec

from companion_server.core.errors import InputError
from companion_server.store.database import Database
from companion_server.studies.records import Rater, Study, StudyFit, folded

Record = TypeVar("Record")

DATABASE = Database(
    "studies",
    format=1,
    schema="""
CREATE TABLE IF NOT EXISTS studies (id TEXT PRIMARY KEY, name_key TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS raters (study TEXT NOT NULL, id TEXT NOT NULL, record BLOB NOT NULL, UNIQUE (study, id));
CREATE TABLE IF NOT EXISTS state (
    only INTEGER PRIMARY KEY CHECK (only = 1), revision TEXT, fitted_revision TEXT, fitted_models TEXT, fit BLOB
);
INSERT OR IGNORE INTO state (only) VALUES (1);
""",
)


class State(NamedTuple):
    revision: str | None = None
    """A text that changes whenever the raters do, and is None while there are none."""
    fitted_revision: str | None = None
    fitted_models: str | None = None


def add(study: Study, raters: Iterable[Rater] = (), *, replace: bool = False) -> int:
    """Stores the study if it is new, and the raters, all or nothing. Says how many of them were not there before."""
    with DATABASE.opened() as store:
        store.execute(
            "INSERT OR IGNORE INTO studies VALUES (?, ?, ?)",
            (study.id, folded(study.name), msgspec.msgpack.encode(study)),
        )
        if not store.execute("SELECT 1 FROM studies WHERE id = ?", (study.id,)).fetchone():
            raise InputError(f'Another study is already named "{study.name}"; give a new --name (on import, --study).')
        added = sum(_add_rater(store, study, rater, replace) for rater in raters)
        if added:
            _revise(store)
        return added


def _add_rater(store: sqlite3.Connection, study: Study, rater: Rater, replace: bool) -> bool:
    if row := store.execute("SELECT record FROM raters WHERE study = ? AND id = ?", (study.id, rater.id)).fetchone():
        if msgspec.structs.replace(_decoded(row[0], Rater), asked=rater.asked) == rater:
            return False
        if not replace:
            raise InputError(
                f'"{study.name}" already has other answers from rater "{rater.id}"; '
                "give --replace if these correct them, or rename the rater if this is someone else."
            )
    store.execute("REPLACE INTO raters VALUES (?, ?, ?)", (study.id, rater.id, msgspec.msgpack.encode(rater)))
    return True


def remove(study: Study) -> None:
    with DATABASE.opened() as store:
        store.execute("DELETE FROM studies WHERE id = ?", (study.id,))
        store.execute("DELETE FROM raters WHERE study = ?", (study.id,))
        _revise(store)


def remove_rater(study: Study, rater_id: str) -> None:
    with DATABASE.opened() as store:
        if not store.execute("DELETE FROM raters WHERE study = ? AND id = ?", (study.id, rater_id)).rowcount:
            raise InputError(f'"{study.name}" has no rater "{rater_id}".')
        _revise(store)


def _revise(store: sqlite3.Connection) -> None:
    store.execute("UPDATE state SET revision = (SELECT hex(randomblob(8)) FROM raters LIMIT 1), fit = NULL")


def studies() -> list[Study]:
    return _select(Study, "SELECT record FROM studies ORDER BY rowid")


def study_named(name: str) -> Study | None:
    return next(iter(_select(Study, "SELECT record FROM studies WHERE name_key = ?", folded(name))), None)


def study_with_id(study_id: str) -> Study | None:
    return next(iter(_select(Study, "SELECT record FROM studies WHERE id = ?", study_id)), None)


def raters_of(study: Study) -> list[Rater]:
    return _select(Rater, "SELECT record FROM raters WHERE study = ? ORDER BY id", study.id)


def state() -> State:
    """The store's revisions. Cheap enough to call for each rating."""
    if not DATABASE.path.exists():
        return State()
    with DATABASE.opened() as store:
        return State(*store.execute("SELECT revision, fitted_revision, fitted_models FROM state").fetchone())


@lru_cache(maxsize=1)
def fit_at(state: State) -> StudyFit:
    """The fit for this state. Empty if the store has moved on since."""
    query = "SELECT fit FROM state WHERE fit NOT NULL AND fitted_revision = ? AND fitted_models = ?"
    return next(iter(_select(StudyFit, query, state.fitted_revision, state.fitted_models)), StudyFit())


def save_fit(fit: StudyFit, revision: str | None, models: str) -> None:
    """Stores the fit, unless the raters have changed since `revision`."""
    with DATABASE.opened() as store:
        store.execute(
            "UPDATE state SET fit = ?, fitted_models = ?, fitted_revision = revision WHERE revision = ?",
            (msgspec.msgpack.encode(fit), models, revision),
        )
    fit_at.cache_clear()


def _select(kind: type[Record], query: str, *values: str | None) -> list[Record]:
    if not DATABASE.path.exists():
        return []
    with DATABASE.opened() as store:
        return [_decoded(record, kind) for (record,) in store.execute(query, values)]


def _decoded(record: bytes, kind: type[Record]) -> Record:
    try:
        return msgspec.msgpack.decode(record, type=kind)
    except ValueError as error:
        raise DATABASE.unusable(error) from error
