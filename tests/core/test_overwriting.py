"""A file is written whole or not at all, and a store is read where nothing can be written."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from companion_server.core.errors import InputError
from companion_server.core.overwriting import write_whole

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")

STORE = """
import os, sys
from companion_server.core.errors import StoreError
from companion_server.store.database import Database
database = Database("notes", 1, "CREATE TABLE IF NOT EXISTS notes (text);")
if os.geteuid() == 0:
    os.seteuid(65534)  # Root may write anywhere.
try:
    with database.opened() as store:
        print(store.execute(sys.argv[1]).fetchall())
except StoreError as error:
    print(error)
"""


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "report.html").write_text("good")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"report\.html cannot be written: the disk is full"):
        write_whole(path, b"better")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["good"]


@posix
def test_a_link_and_the_permissions_stay(tmp_path):
    (path := tmp_path / "report.html").touch(0o640)
    (link := tmp_path / "latest.html").symlink_to(path)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)


@posix
def test_a_store_in_a_read_only_home_is_read_but_not_changed(monkeypatch):
    def run(query):
        return subprocess.run([sys.executable, "-c", STORE, query], capture_output=True, text=True, check=True).stdout

    with tempfile.TemporaryDirectory() as home:  # Pytest's own folders are closed to other users.
        monkeypatch.setenv("GLYPHWISE_HOME", home)
        Path(home).chmod(0o777)
        run("INSERT INTO notes VALUES ('kept')")
        Path(home).chmod(0o555)
        assert "kept" in run("SELECT text FROM notes")
        assert "read-only" in run("DELETE FROM notes")
        assert "kept" in run("SELECT text FROM notes")
