"""The wording that a team has imported or accepted, in SQLite."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion_server.core.errors import InputError
from companion_server.results.tips import Wording
from companion_server.store.database import Database
from companion_server.text.labels import clean_label
from companion_server.text.words import STOP_WORDS, key_of, words_of

Origin = Literal["accepted", "imported"]

_SCHEMA = """
CREATE TABLE IF NOT EXISTS wording (
    id INTEGER PRIMARY KEY,
    label_key TEXT NOT NULL, menu_key TEXT NOT NULL, screen_key TEXT NOT NULL, origin TEXT NOT NULL,
    label TEXT NOT NULL, menu TEXT NOT NULL, screen TEXT NOT NULL, tooltip TEXT NOT NULL, infotip TEXT NOT NULL,
    UNIQUE (label_key, menu_key, screen_key, origin)
);
CREATE VIRTUAL TABLE IF NOT EXISTS labels USING fts5(label_key, content=wording, content_rowid=id, tokenize=porter);
CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON wording BEGIN
    INSERT INTO labels (rowid, label_key) VALUES (new.id, new.label_key);
END;
CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON wording BEGIN
    INSERT INTO labels (labels, rowid, label_key) VALUES ('delete', old.id, old.label_key);
END;
"""
_UPSERT = """
INSERT INTO wording VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (label_key, menu_key, screen_key, origin) DO UPDATE SET
    tooltip = coalesce(nullif(excluded.tooltip, ''), tooltip), infotip = coalesce(nullif(excluded.infotip, ''), infotip)
"""

STORE = Database("wording", format=1, schema=_SCHEMA)


class Stored(NamedTuple):
    wording: Wording
    origin: Origin


def remember(label: str, *, tooltip: str = "", infotip: str = "", menu: str = "", screen: str = "") -> None:
    """Keeps an edit that the designer accepted. Pass the `label`, `menu` and `screen` of the Tip that was edited."""
    if not label.strip() or not (tooltip.strip() or infotip.strip()):
        raise InputError("Wording needs a label, and a tooltip or an infotip.")
    add([Wording(label=label, menu=menu, screen=screen, tooltip=tooltip.strip(), infotip=infotip.strip())], "accepted")


def add(wordings: Iterable[Wording], origin: Origin) -> None:
    """All or nothing. New text replaces older text of the same origin, label and context."""
    rows = ((*subject_of(new), origin, *_columns_of(new)) for new in wordings)
    with STORE.opened() as store:
        store.executemany(_UPSERT, rows)


def find(label: str, menu: str, screen: str) -> list[Stored]:
    """The wording for this label whose context holds here."""
    return _select(
        "WHERE label_key = ? AND menu_key IN ('', ?) AND screen_key IN ('', ?)",
        (_label_key(label), key_of(menu), key_of(screen)),
    )


def similar(label: str, count: int) -> list[Stored]:
    """Infotips for this label in any context, then for labels that hold all its words in some form."""
    found = _select("WHERE label_key = ? AND infotip != '' LIMIT ?", (_label_key(label), count))
    words = [word for word in words_of(label) if word not in STOP_WORDS]
    if len(found) < count and len(words) > 1:
        found += _select(
            "WHERE id IN (SELECT rowid FROM labels WHERE labels MATCH ? LIMIT 50) AND label_key != ? AND infotip != ''"
            " ORDER BY length(label_key) LIMIT ?",
            (" ".join(f'"{word}"' for word in words), _label_key(label), count - len(found)),
        )
    return found


def everything(containing: str = "") -> list[Stored]:
    """By label; accepted wording comes after the imported wording that it overrides."""
    return _select(
        "WHERE instr(label_key, ?1) OR instr(lower(tooltip || ' ' || infotip), lower(?2))"
        " ORDER BY label_key, screen_key, menu_key, origin DESC",
        (key_of(containing), containing),
    )


def in_force() -> list[Wording]:
    """One wording for each label and context: what was accepted, over what was imported."""
    merged: dict[tuple[str, ...], Wording] = {}
    for one, _ in everything():
        key = subject_of(one)
        older = merged.get(key, one)
        merged[key] = replace(one, tooltip=one.tooltip or older.tooltip, infotip=one.infotip or older.infotip)
    return list(merged.values())


def forget(label: str | None, *, menu: str | None = None, screen: str | None = None) -> int:
    """Removes the wording that matches all that is given, and says how much that was. None matches anything."""
    if not STORE.path.exists():
        return 0
    keys = (label and _label_key(label), menu and key_of(menu), screen and key_of(screen))
    with STORE.opened() as store:
        return store.execute(
            "DELETE FROM wording WHERE label_key = coalesce(?, label_key) AND menu_key = coalesce(?, menu_key)"
            " AND screen_key = coalesce(?, screen_key)",
            keys,
        ).rowcount


def subject_of(wording: Wording) -> tuple[str, str, str]:
    """The store holds one tooltip and one infotip of each origin for this."""
    return _label_key(wording.label), key_of(wording.menu), key_of(wording.screen)


def _label_key(label: str) -> str:
    return key_of(clean_label(label))


def _columns_of(wording: Wording) -> tuple[str, ...]:
    return wording.label, wording.menu, wording.screen, wording.tooltip, wording.infotip


def _select(clauses: str, values: tuple[str | int, ...]) -> list[Stored]:
    if not STORE.path.exists():
        return []
    with STORE.opened() as store:
        rows = store.execute(f"SELECT label, menu, screen, tooltip, infotip, origin FROM wording {clauses}", values)
        return [
            Stored(Wording(label=label, menu=menu, screen=screen, tooltip=tooltip, infotip=infotip), origin)
            for label, menu, screen, tooltip, infotip, origin in rows
        ]
