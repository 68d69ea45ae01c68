"""The files that the tip writer ships: records as gzipped MessagePack."""

import gzip
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from companion_server.errors import StoreError

Record = TypeVar("Record")


def pack(record: object, path: Path) -> None:
    """The same record always gives the same bytes."""
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(gzip.compress(msgspec.msgpack.encode(record, order="deterministic"), mtime=0))
    unfinished.replace(path)


def unpack(path: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.msgpack.decode(gzip.decompress(path.read_bytes()), type=kind)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise StoreError(f"The model {path} is missing or damaged; install Glyphwise again.") from error
