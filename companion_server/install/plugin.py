"""The user's own copy of a plugin: a private folder that is written, compared and removed as a whole."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion_server import __version__
from companion_server.core.errors import GlyphwiseError
from companion_server.store.private import make_private_folder, scratch_folder
from companion_server.store.settings import Settings

BUNDLES = Path(__file__).parents[1] / "bundles"
STAMP_FILE = "glyphwise-setup.json"

Files = dict[str, bytes]
"""The content of each file, by its path within the plugin's folder."""


class Stamp(msgspec.Struct):
    """Marks a folder as one that we wrote."""

    version: str
    port: int


@contextmanager
def changing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GlyphwiseError(f"{path} cannot be changed: {error.strerror}.") from error


@dataclass(frozen=True)
class Plugin:
    name: str
    folder: Path
    files_for: Callable[[Settings], Files]
    starts_companion: bool = False
    imported_by_hand: bool = False

    @property
    def installed(self) -> bool:
        return (self.folder / STAMP_FILE).is_file()

    @property
    def real_folder(self) -> Path:
        """Where other programs see the folder.

        The Microsoft Store's Python sends what it writes in AppData elsewhere.
        """
        return self.folder.resolve()

    @property
    def unseen(self) -> str | None:
        """Why the host will not find the plugin, or None if it will."""
        if self.imported_by_hand or "LocalCache" not in set(self.real_folder.parts) - set(self.folder.parts):
            return None
        return (
            f"The Microsoft Store's Python has put the plugin in {self.real_folder}, where {self.name} does not look;"
            f" copy that folder to {self.folder}, or install Glyphwise with `uv tool install --managed-python`."
        )

    def install(self, settings: Settings) -> None:
        """The new folder is complete before it takes the place of the old, so no file of an older version stays."""
        files = self._stamped_files(settings)
        with changing(self.folder):
            if not self.installed and self.folder.exists() and any(self.folder.iterdir()):
                raise GlyphwiseError(f"{self.folder} was not made by `glyphwise setup`; move it away and try again.")
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with scratch_folder(self.folder.parent) as scratch:
                draft = scratch / "new"
                make_private_folder(draft)
                for name, content in files.items():
                    path = draft / name
                    path.parent.mkdir(exist_ok=True)
                    path.touch(mode=0o600)
                    path.write_bytes(content)
                if self.folder.exists():
                    self.folder.rename(scratch / "old")
                draft.rename(self.folder)

    def remove(self) -> None:
        with changing(self.folder):
            shutil.rmtree(self.folder)

    def fault(self, settings: Settings) -> str | None:
        """How the installed plugin differs from what `install` would write."""
        try:
            stamp = msgspec.json.decode((self.folder / STAMP_FILE).read_bytes(), type=Stamp)
            if stamp.version != __version__:
                return f"is of version {stamp.version}, and Glyphwise is {__version__}"
            if stamp.port != settings.port:
                return f"uses port {stamp.port}, and the companion uses {settings.port}"
            if any((self.folder / name).read_bytes() != content for name, content in self.files_for(settings).items()):
                return "has another key, or belongs to another installation"
        except (OSError, msgspec.DecodeError):
            return "is damaged" if self.installed else "is not installed"
        return None

    def _stamped_files(self, settings: Settings) -> Files:
        return {**self.files_for(settings), STAMP_FILE: msgspec.json.encode(Stamp(__version__, settings.port))}
