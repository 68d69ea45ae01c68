import json
import shutil

import pytest
from click.testing import CliRunner

from companion_server.cli import main
from companion_server.text import language
from tests.studies.simulated import write_icons, write_table


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder. Its result has the JSON lines, if any, as `records`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(language, "allow_fetch", lambda: None)

    def run(*words, status=0):
        result = CliRunner().invoke(main, list(map(str, words)), env={"GLYPHWISE_DEBUG": "1"}, catch_exceptions=False)
        assert result.exit_code == status, result.output
        result.records = list(map(json.loads, result.stdout.splitlines())) if "--json" in words else []
        return result

    return run


@pytest.fixture(scope="session")
def _drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("icons")
    return folder, write_icons(folder)


@pytest.fixture
def icons(_drawn, tmp_path):
    """(file, function) pairs of the files in the test's folder, where `icons.csv` lists them too."""
    folder, icons = _drawn
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    write_table(tmp_path / "icons.csv", icons, ("file", "function"))
    return icons
