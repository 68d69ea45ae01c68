"""A pretrained model's way into the home: once, from its hub or from a folder, checked by hash."""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from companion_server.core.errors import InputError, StoreError
from companion_server.core.home import home

CHUNK_BYTES = 1 << 20
PATIENCE_S = 60
WHOLE_CONTENT, PARTIAL_CONTENT = 200, 206


class Part(NamedTuple):
    """What is kept of one of the hub's files: `size` bytes from `start`, which reach to its end."""

    name: str
    sha256: str
    size: int
    start: int = 0


@dataclass
class Download:
    title: str
    repository: str
    folder_name: str
    parts: Sequence[Part]
    without_it: str
    """What is weaker without the model, as a clause."""
    may_fetch: bool = False
    """Whether `ready` may go online. Commands allow it; the server never does."""

    @property
    def folder(self) -> Path:
        return home() / self.folder_name

    @property
    def megabytes(self) -> int:
        return int(sum(part.size for part in self.parts) / 1e6)

    def path_of(self, part: Part) -> Path:
        return self.folder / Path(part.name).name

    def available(self) -> bool:
        return all(self.path_of(part).exists() for part in self.parts)

    def ready(self) -> bool:
        """Whether the model is there, after one try at fetching it. From then on, only `fetch` goes online."""
        if self.may_fetch and not self.available() and not self._attempt_mark.exists():
            self.may_fetch = False
            print(f"Fetching the {self.title} ({self.megabytes} MB), once.", file=sys.stderr)
            try:
                self.fetch()
            except StoreError as error:
                print(f"{error} Without it, {self.without_it}; `glyphwise setup` tries again.", file=sys.stderr)
        return self.available()

    def fetch(self, source: Path | None = None) -> None:
        """Copies the model from the hub, or from a folder of the hub's files or another home's.

        Whole files are kept.
        """
        try:
            self.decline()
            for part in self.parts:
                if not _holds(self.path_of(part), part):
                    self._install(part, self._find_in(source, part) if source else self._in_hub_cache(part))
        except OSError as error:
            raise StoreError(f"The {self.title} cannot be put in {self.folder}: {error.strerror}.") from error

    def decline(self) -> None:
        """Keeps `ready` from going online."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self._attempt_mark.touch()

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def _attempt_mark(self) -> Path:
        return self.folder / "fetch-attempted"

    def _install(self, part: Part, found: Path | None) -> None:
        from tqdm import tqdm

        unfinished = self.path_of(part).with_suffix(f".{os.getpid()}.part")
        bar = tqdm(desc=self.title.capitalize(), total=part.size, unit="B", unit_scale=True, leave=False, disable=None)
        try:
            with bar, unfinished.open("wb") as file:
                for chunk in _end_of(found, part) if found else self._from_hub(part):
                    bar.update(file.write(chunk))
            if not _holds(unfinished, part):
                raise StoreError(
                    f"{found or part.name} is not the file of {self.repository} that Glyphwise expects; fetch it again."
                )
            unfinished.replace(self.path_of(part))
        finally:
            unfinished.unlink(missing_ok=True)

    def _find_in(self, folder: Path, part: Part) -> Path:
        name = Path(part.name).name
        for path in (folder / self.folder_name / name, folder / part.name, folder / name):
            if path.is_file():
                return path
        raise InputError(f"{folder} does not hold {part.name} of {self.repository}.")

    def _in_hub_cache(self, part: Part) -> Path | None:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, part.name)
        return Path(cached) if isinstance(cached, str) and _digest(_end_of(Path(cached), part)) == part.sha256 else None

    def _from_hub(self, part: Part) -> Iterator[bytes]:
        """Streams a part past the hub's cache, which takes only whole files and would outlive `remove`."""
        from huggingface_hub import get_session, hf_hub_url

        url = hf_hub_url(self.repository, part.name)
        wanted = {"Range": f"bytes={part.start}-{part.start + part.size - 1}"} if part.start else {}
        try:
            with get_session().stream("GET", url, headers=wanted, follow_redirects=True, timeout=PATIENCE_S) as reply:
                if reply.status_code == (PARTIAL_CONTENT if wanted else WHOLE_CONTENT):
                    yield from reply.iter_bytes(CHUNK_BYTES)
                    return
                cause = "the server sends only whole files" if reply.is_success else f"HTTP {reply.status_code}"
        except Exception as error:  # The hub's client lets the errors of its HTTP library through.
            cause = type(error).__name__
        raise StoreError(f"{self.repository} could not be downloaded ({cause}).")


def _end_of(path: Path, part: Part) -> Iterator[bytes]:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - part.size, 0))
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def _holds(path: Path, part: Part) -> bool:
    return path.exists() and path.stat().st_size == part.size and _digest(_end_of(path, part)) == part.sha256


def _digest(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()
