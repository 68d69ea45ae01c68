"""A user's file as bytes or text, or one sentence on why not."""

from pathlib import Path

from companion_server import limits
from companion_server.errors import InputError

GZIP_SIGNATURE = b"\x1f\x8b"

# A few short labels are too little to tell one eight-bit code page from another, so only the Western one is offered.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            limits.check_bytes(path.stat().st_size, path.name)
            data = file.read(limits.MAX_FILE_BYTES + 1)  # A pipe has no size to ask for.
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    check_size(data, path.name)
    return data


def check_size(data: bytes, name: str) -> None:
    if not data or data.isspace():
        raise InputError(f"{name} is empty.")
    limits.check_bytes(len(data), name)


def read_text(path: Path) -> str:
    """From any Unicode encoding, or from that of Excel on Western Windows."""
    import chardet

    data = read_bytes(path)
    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True, include_encodings=_ENCODINGS)["encoding"]
    try:
        if encoding:
            return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        pass
    raise InputError(f"{path.name} is not a text file; save it as UTF-8 text.")


def is_svg(data: bytes) -> bool:
    """By content, as exports are often misnamed: gzip, or markup in UTF-8, UTF-16 or UTF-32."""
    return data.startswith(GZIP_SIGNATURE) or data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
