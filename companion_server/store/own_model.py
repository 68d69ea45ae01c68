"""The language model that the user has chosen for drafts. It is theirs alone: no team file or request can name one."""

from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from companion_server.core.errors import InputError
from companion_server.core.home import home
from companion_server.store.private import delete, read_private, write_private

OWN_MODEL_FORMAT = 1
SET_IT = "glyphwise tips model URL NAME"


class OwnModel(Struct, frozen=True, kw_only=True):
    format: int = OWN_MODEL_FORMAT
    url: str
    """The base of an OpenAI-compatible API, such as `http://localhost:11434/v1`."""
    name: str
    key: str = ""

    def __post_init__(self) -> None:
        address = urlsplit(self.url)
        if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
            raise ValueError("it must start with http:// or https:// and name a host")
        if "@" in address.netloc or address.query or address.fragment:
            raise ValueError("it must hold no user name, password or query; give a key with --key")
        if not (self.key.isascii() and self.key.isprintable()):
            raise ValueError("its key must be one line of plain characters")

    def __repr__(self) -> str:
        """What users are told before anything is sent. It never shows the key."""
        return f"{self.name} at {urlsplit(self.url).netloc}"


def own_model_path() -> Path:
    return home() / "own-model.json"


def load_own_model() -> OwnModel | None:
    path = own_model_path()
    return read_private(path, OwnModel, OWN_MODEL_FORMAT, f"run `{SET_IT}` again") if path.exists() else None


def save_own_model(url: str, name: str, key: str = "") -> OwnModel:
    if not name.strip():
        raise InputError("The model needs a name, as its server knows it.")
    try:
        model = OwnModel(
            url=url.strip().rstrip("/").removesuffix("/chat/completions"), name=name.strip(), key=key.strip()
        )
    except ValueError as error:
        raise InputError(f"The model's address cannot be used: {error}.") from error
    write_private(own_model_path(), msgspec.json.encode(model), replace=True)
    return model


def forget_own_model() -> None:
    delete(own_model_path())
