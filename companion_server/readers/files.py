"""A user's file as bytes or text, or one sentence on why not."""

from contextlib import suppress
from pathlib import Path

from companion_server.core import limits
from companion_server.core.errors import InputError

GZIP_SIGNATURE = b"\x1f\x8b"

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
_OTHER_CODE_PAGES = (
    *("cp874", "cp932", "cp949", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("big5", "gb18030", "mac-roman"),
)
"""Excel's other code pages. A few labels cannot tell them apart, so they are detected only to be refused."""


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
        raise InputError(f"{name} is empty; save or export it again.")
    limits.check_bytes(len(data), name)


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), path.name)


def decode_text(data: bytes, name: str) -> str:
    """Text from any Unicode encoding, or from that of Excel on Western Windows."""
    import chardet

    check_size(data, name)
    candidates = (*_UNICODE, _WESTERN, *_OTHER_CODE_PAGES)
    encoding = chardet.detect(data, max_bytes=len(data), compat_names=False, include_encodings=candidates)["encoding"]
    if not encoding:
        raise InputError(f"{name} is not a text file; save it as UTF-8 text.")
    with suppress(UnicodeDecodeError):
        text = data.decode(encoding)
        if encoding in _UNICODE or text == data.decode(_WESTERN):
            return text.lstrip("\ufeff")
    raise InputError(f'{name} is in a text encoding that may be misread; save it as UTF-8 ("CSV UTF-8" in Excel).')


def is_svg(data: bytes) -> bool:
    """Whether the content is gzip, or markup in UTF-8, UTF-16 or UTF-32. Exports are often misnamed."""
    return data.startswith(GZIP_SIGNATURE) or data[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
