"""The port that the companion listens on, and the key that lets a client in."""

import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion_server.core.home import home
from companion_server.store.private import read_private, write_private

DEFAULT_PORT = 21847
SETTINGS_FORMAT = 1


class Settings(Struct, frozen=True, kw_only=True):
    format: int = SETTINGS_FORMAT
    key: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{32,}\Z")]
    """Only characters that may stand in an HTTP header and in a plugin's source."""
    port: Annotated[int, Meta(ge=1, le=65535)] = DEFAULT_PORT

    def __repr__(self) -> str:
        return f"Settings(port={self.port})"


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    """The stored settings. The first call makes the key."""
    path = settings_path()
    if not path.exists():
        _store(Settings(key=_new_key()), replace=False)
    return read_private(path, Settings, SETTINGS_FORMAT, "delete it and run `glyphwise setup` again")


def save_port(port: int) -> Settings:
    """Makes `port` the one that `serve`, the plugins and the client use from now on."""
    settings = msgspec.structs.replace(load_settings(), port=port)
    _store(settings, replace=True)
    return settings


def renew_key() -> None:
    _store(msgspec.structs.replace(load_settings(), key=_new_key()), replace=True)


def _new_key() -> str:
    return secrets.token_urlsafe(32)


def _store(settings: Settings, *, replace: bool) -> None:
    write_private(settings_path(), msgspec.json.encode(settings), replace=replace)
