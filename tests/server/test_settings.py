import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion_server.core.errors import StoreError
from companion_server.store.settings import DEFAULT_PORT, load_settings, save_port, settings_path


@pytest.fixture(autouse=True)
def new_home(tmp_path, monkeypatch):
    monkeypatch.setenv("GLYPHWISE_HOME", str(tmp_path / "new" / "home"))


def test_the_key_is_made_once_even_by_many_at_a_time():
    with ThreadPoolExecutor(8) as threads:
        (settings,) = set(threads.map(lambda _: load_settings(), range(8)))
    assert settings.port == DEFAULT_PORT
    assert save_port(4000).key == load_settings().key == settings.key
    assert load_settings().port == 4000
    assert list(settings_path().parent.iterdir()) == [settings_path()]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits.")
def test_the_key_file_is_private():
    for store in load_settings, lambda: save_port(4000):
        store()
        assert stat.S_IMODE(settings_path().stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "key": ""}', "damaged"),
        (b'{"format": 1, "key": "\xff"}', "damaged"),
        (b'{"format": 2}', "newer"),
    ],
)
def test_bad_settings_are_named_and_kept(stored, cause):
    load_settings()
    settings_path().write_bytes(stored)
    with pytest.raises(StoreError, match=f"settings.json .*{cause}"):
        save_port(4000)
    assert settings_path().read_bytes() == stored
