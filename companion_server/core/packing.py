"""The files that the tip writer ships: records as gzipped MessagePack."""

import gzip
from pathlib import Path
from typing import TypeVar

import msgspec

from companion_server.core.errors import reading_model
from companion_server.core.overwriting import write_whole

Record = TypeVar("Record")


def pack(record: object, path: Path) -> None:
    """Writes a record to a file. The same record always gives the same bytes."""
    write_whole(path, gzip.compress(msgspec.msgpack.encode(record, order="deterministic"), mtime=0))


def unpack(path: Path, kind: type[Record]) -> Record:
    with reading_model(path):
        return msgspec.msgpack.decode(gzip.decompress(path.read_bytes()), type=kind)
