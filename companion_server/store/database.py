"""The SQLite files in the home that hold a team's data. A kill loses nothing, and a damaged one is never replaced."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from companion_server.core.errors import StoreError
from companion_server.core.home import home
from companion_server.core.overwriting import DISK_FULL, is_disk_full

BUSY_TIMEOUT_S = 30
_CANNOT_WRITE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL)


@dataclass(frozen=True)
class Database:
    name: str
    """The file's stem, which messages use too."""
    format: int
    schema: str
    """The SQL that makes the tables. Two processes may both find the file new, so it must be harmless to run twice."""
    upgrade: Callable[[sqlite3.Connection], None] | None = None
    """Brings a file of an earlier format to this one, inside a transaction."""

    @property
    def path(self) -> Path:
        return home() / f"{self.name}.sqlite"

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """One transaction. It creates the file, so a lookup should first see whether `path` exists."""
        path = self.path
        try:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)
            with _connected(path) as store, store:
                self._check_format(store)
                yield store
        except (sqlite3.Error, OSError) as error:
            raise self.unusable(error) from error

    def unusable(self, cause: Exception | str) -> StoreError:
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL or (isinstance(cause, OSError) and is_disk_full(cause)):
            return StoreError(f"The {self.name} store {self.path} was left as it is, as {DISK_FULL}.")
        if code == sqlite3.SQLITE_READONLY or isinstance(cause, PermissionError):
            cause = "its folder is read-only, or the disk is full"
        return StoreError(f"The {self.name} store {self.path} cannot be used ({cause}); it was left as it is.")

    def _check_format(self, store: sqlite3.Connection) -> None:
        found, tables = store.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if found > self.format:
            raise StoreError(f"The {self.name} store {self.path} was written by a newer Glyphwise; upgrade to use it.")
        if not found and tables:
            raise StoreError(f"{self.path} is not a Glyphwise {self.name} store; move it away to start a new one.")
        if 0 < found < self.format and self.upgrade:
            with store:
                store.execute("BEGIN IMMEDIATE")
                # Another process may have done it while this one waited for the lock.
                if store.execute("PRAGMA user_version").fetchone()[0] < self.format:
                    self.upgrade(store)
                    store.execute(f"PRAGMA user_version = {self.format}")
        if not found:
            store.executescript(f"BEGIN IMMEDIATE; {self.schema} PRAGMA user_version = {self.format}; COMMIT;")
            # With a write-ahead log, lookups go on during an import. The switch waits for no lock, and is only a gain.
            with suppress(sqlite3.OperationalError):
                store.execute("PRAGMA journal_mode = WAL")


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        store = _connection(path, path.stat().st_ino, os.getpid(), threading.get_ident())
    except sqlite3.OperationalError as error:
        # Even to read, SQLite makes two files beside the store. Where it cannot, and no log waits, it can do without.
        log = Path(f"{path}-wal")
        if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE or (log.exists() and log.stat().st_size):
            raise
    else:
        yield store
        return
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as store:
        yield store


@lru_cache(maxsize=16)
def _connection(path: Path, _inode: int, _process: int, _thread: int) -> sqlite3.Connection:
    """Opening costs more than a lookup. A connection is good for one file, in one thread of one process."""
    store = sqlite3.connect(path, timeout=BUSY_TIMEOUT_S, isolation_level="IMMEDIATE", check_same_thread=False)
    try:
        store.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error:
        store.close()
        raise
    return store
