"""The wording that a team has imported or accepted, in SQLite. Of two texts for one thing, the newer is kept."""

import sqlite3
import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.results.tips import Part, Scope, Wording
from companion_server.store.database import Database
from companion_server.text.labels import label_key
from companion_server.text.words import STOP_WORDS, exact_key, words_of
from companion_server.tips.scopes import holds_at, identity, narrowness, within

Origin = Literal["accepted", "imported"]

_SUBJECT = ("label", "menu", "screen", "beside", "design", "key")
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS texts (
        id INTEGER PRIMARY KEY, label_key TEXT NOT NULL,
        label TEXT NOT NULL, menu TEXT NOT NULL, screen TEXT NOT NULL, beside TEXT NOT NULL, design TEXT NOT NULL,
        key TEXT NOT NULL, part TEXT NOT NULL, text TEXT NOT NULL, origin TEXT NOT NULL, edited_ms INTEGER NOT NULL
    )""",
    "CREATE INDEX IF NOT EXISTS by_label ON texts (label_key)",
    "CREATE INDEX IF NOT EXISTS by_time ON texts (edited_ms)",
    "CREATE VIRTUAL TABLE IF NOT EXISTS labels USING fts5(label_key, content=texts, content_rowid=id, tokenize=porter)",
    """CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON texts BEGIN
        INSERT INTO labels (rowid, label_key) VALUES (new.id, new.label_key);
    END""",
    """CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON texts BEGIN
        INSERT INTO labels (labels, rowid, label_key) VALUES ('delete', old.id, old.label_key);
    END""",
)


class WordingText(NamedTuple):
    """One part of a wording."""

    subject: Wording
    """The wording's label and context."""
    part: Part
    text: str
    origin: Origin
    edited_ms: int | None = None
    """When the text was edited. None means now."""
    made_at: Wording | None = None
    """The whole context of the control that the text was written for, where it also replaces narrower wording."""


class Stored(NamedTuple):
    wording: Wording
    origin: Origin


def _upgrade(store: sqlite3.Connection) -> None:
    """Format 1 had keys without symbols, and no times: there, accepted text came before imported text."""
    rows = store.execute("SELECT label, menu, screen, tooltip, infotip, origin FROM wording ORDER BY id").fetchall()
    for statement in ("DROP TABLE wording", "DROP TABLE labels", *_SCHEMA):
        store.execute(statement)
    for label, menu, screen, tooltip, infotip, origin in rows:
        old = Wording(label=label, menu=menu, screen=screen, tooltip=tooltip, infotip=infotip or None)
        for text in texts_of(old, origin):
            _insert(store, text, edited_ms=int(origin == "accepted"))


STORE = Database("wording", format=2, schema=";".join(_SCHEMA) + ";", upgrade=_upgrade)


def texts_of(wording: Wording, origin: Origin, scope: Scope | None = None) -> list[WordingText]:
    """The wording's parts as texts to store. With a scope, the wording must have all the context of its control."""
    here = replace(wording, tooltip="", infotip=None)
    subject, made_at = (within(scope, here), here) if scope else (here, None)
    return [WordingText(subject, part, text.strip(), origin, None, made_at) for part, text in wording.texts.items()]


def remember(wording: Wording, scope: Scope = "section") -> None:
    """Keeps an edit that the designer accepted. Its label and context are those of the Tip that was edited."""
    wording = replace(wording, tooltip=wording.tooltip.strip())
    if not wording.label.strip() or not wording.texts:
        raise InputError("Wording needs a label, and a tooltip or an infotip.")
    put(texts_of(wording, "accepted", scope))


def put(texts: Iterable[WordingText]) -> list[WordingText]:
    """Stores the texts, all or none. Returns those that gave way to a newer edit."""
    outdated = []
    with STORE.opened() as store:
        store.execute("BEGIN IMMEDIATE")
        # The order of edits must hold even if the clock is set back.
        now_ms = max(time.time_ns() // 10**6, _last_edit_ms(store) + 1)
        for new in texts:
            edited_ms = now_ms if new.edited_ms is None else min(new.edited_ms, now_ms)
            like = _read(store, "WHERE label_key = ? AND part = ?", label_key(new.subject.label), new.part)
            rivals = {row: old for row, old in like.items() if _replaces(new, old)}
            if new.origin == "imported" and [old.text for old in rivals.values()] == [new.text]:
                continue
            if newer := [old for old in rivals.values() if (old.edited_ms or 0) > edited_ms]:
                outdated += [new] if any(old.text != new.text for old in newer) else []
                continue
            store.executemany("DELETE FROM texts WHERE id = ?", [(row,) for row in rivals])
            _insert(store, new, edited_ms)
    return outdated


def find(label: str) -> list[WordingText]:
    """The stored texts for a label in any context, the newest first."""
    return _select("WHERE label_key = ? ORDER BY edited_ms DESC", label_key(label))


def similar(label: str, count: int, *, any_word: bool = False) -> list[WordingText]:
    """Infotips for this label in any context, then for labels that hold all its words, or any, in some form."""
    is_infotip, key = "part = 'infotip' AND text != ''", label_key(label)
    found = _select(f"WHERE label_key = ? AND {is_infotip} ORDER BY edited_ms DESC LIMIT ?", key, count)
    words = [f'"{word}"' for word in words_of(label) if word not in STOP_WORDS]
    if len(found) < count and len(words) > (0 if any_word else 1):
        found += _select(
            "JOIN (SELECT rowid AS hit, rank FROM labels WHERE labels MATCH ? ORDER BY rank LIMIT 50) ON id = hit"
            f" WHERE label_key != ? AND {is_infotip} ORDER BY rank LIMIT ?",
            (" OR " if any_word else " ").join(words),
            key,
            count - len(found),
        )
    return found


def everything(containing: str = "") -> list[Stored]:
    """The stored wording by label, with the parts that have one context and origin together."""
    texts = _select(
        "WHERE instr(label_key, ?) OR instr(lower(text), lower(?)) ORDER BY label_key, screen, menu, edited_ms, id",
        exact_key(containing),
        containing,
    )
    origins: tuple[Origin, ...] = ("imported", "accepted")
    stored = [Stored(one, origin) for origin in origins for one in joined(t for t in texts if t.origin == origin)]
    return sorted(stored, key=lambda one: identity(one.wording))


def in_force() -> list[Wording]:
    """One wording for each label and context."""
    return sorted(joined(_select("ORDER BY edited_ms, id")), key=identity)


def joined(texts: Iterable[WordingText]) -> list[Wording]:
    """One wording for each label and context, in which a later text replaces an earlier one."""
    wordings: dict[tuple[str, ...], Wording] = {}
    for text in texts:
        key = identity(text.subject)
        wordings[key] = replace(wordings.get(key, text.subject), **{text.part: text.text})
    return list(wordings.values())


def last_edit_ms() -> int:
    if not STORE.path.exists():
        return 0
    with STORE.opened() as store:
        return _last_edit_ms(store)


def revision() -> str:
    """A text that changes whenever the stored wording does."""
    if not STORE.path.exists():
        return ""
    with STORE.opened() as store:
        return str(store.execute("SELECT count(*), total(edited_ms), max(id) FROM texts").fetchone())


def forget(label: str | None, *, menu: str | None = None, screen: str | None = None) -> int:
    """Removes the wording that matches all that is given, and says how much that was. None matches anything."""
    if not STORE.path.exists():
        return 0
    wanted = {field: exact_key(text) for field, text in (("menu", menu), ("screen", screen)) if text is not None}
    with STORE.opened() as store:
        gone = {
            row: text
            for row, text in _read(
                store, "WHERE label_key = coalesce(?, label_key)", label and label_key(label)
            ).items()
            if all(exact_key(getattr(text.subject, field)) == key for field, key in wanted.items())
        }
        store.executemany("DELETE FROM texts WHERE id = ?", [(row,) for row in gone])
        # Deleted text would linger in the word index, in free pages and in the write-ahead log.
        store.execute("INSERT INTO labels (labels) VALUES ('rebuild')")
        store.commit()
        store.execute("VACUUM")
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return len(joined(gone.values()))


def _replaces(new: WordingText, old: WordingText) -> bool:
    if new.made_at and holds_at(old.subject, new.made_at):
        return narrowness(old.subject) >= narrowness(new.subject)
    return identity(old.subject) == identity(new.subject)


def _last_edit_ms(store: sqlite3.Connection) -> int:
    return store.execute("SELECT coalesce(max(edited_ms), 0) FROM texts").fetchone()[0]


def _insert(store: sqlite3.Connection, new: WordingText, edited_ms: int) -> None:
    subject = (getattr(new.subject, field) for field in _SUBJECT)
    values = (label_key(new.subject.label), *subject, new.part, new.text, new.origin, edited_ms)
    store.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)


def _select(clauses: str, *values: str | int) -> list[WordingText]:
    if not STORE.path.exists():
        return []
    with STORE.opened() as store:
        return list(_read(store, clauses, *values).values())


def _read(store: sqlite3.Connection, clauses: str, *values: str | int | None) -> dict[int, WordingText]:
    rows = store.execute(
        f"SELECT id, part, text, origin, edited_ms, {', '.join(_SUBJECT)} FROM texts {clauses}", values
    )
    return {
        row: WordingText(Wording(**dict(zip(_SUBJECT, subject, strict=True))), part, text, origin, edited_ms)
        for row, part, text, origin, edited_ms, *subject in rows
    }
