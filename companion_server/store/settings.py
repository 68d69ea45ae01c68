"""The port that the companion listens on, and the key that lets a client in."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion_server.core.errors import StoreError
from companion_server.core.home import home
from companion_server.store.private import make_private_folder, scratch_folder

DEFAULT_PORT = 21847
SETTINGS_FORMAT = 1


class Settings(Struct, frozen=True, kw_only=True):
    format: int = SETTINGS_FORMAT
    key: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{32,}\Z")]
    """Only characters that may stand in an HTTP header and in a plugin's source."""
    port: Annotated[int, Meta(ge=1, le=65535)] = DEFAULT_PORT

    def __repr__(self) -> str:
        return f"Settings(port={self.port})"


class _Format(Struct):
    format: int


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    """The first call makes the key."""
    path = settings_path()
    if not path.exists():
        _store(Settings(key=_new_key()), replace=False)
    try:
        stored = path.read_bytes()
        if msgspec.json.decode(stored, type=_Format).format > SETTINGS_FORMAT:
            raise StoreError(f"{path} was written by a newer Glyphwise; upgrade this one.")
        return msgspec.json.decode(stored, type=Settings)
    except OSError as error:
        raise StoreError(f"{path} cannot be read: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise StoreError(f"{path} is damaged; delete it and run `glyphwise setup` again.") from error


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
    """The file appears whole, and is private to the user from its first byte."""
    path = settings_path()
    try:
        make_private_folder(path.parent)
        with scratch_folder(path.parent) as folder:
            draft = folder / path.name
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(settings))
            if replace:
                draft.replace(path)
            else:
                # Of two processes that start together, the second must take the key of the first.
                with suppress(FileExistsError):
                    path.hardlink_to(draft)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}.") from error
