"""JSON files."""

import json
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.readers.files import read_text

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
"""A finite number, for records read from JSON, where Python lets NaN and Infinity through."""


def read_json(path: Path) -> Any:
    return decode_json(read_text(path), path.name)


def decode_json(text: str | bytes, name: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from None
    except RecursionError:
        raise limits.too_deep(name) from None
