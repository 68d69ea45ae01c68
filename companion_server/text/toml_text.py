"""Values as TOML, which the standard library can read but not write."""

import msgspec


def toml_literal(value: str | int) -> str:
    """A JSON string is a TOML string too, but for one character."""
    return msgspec.json.encode(value).decode().replace("\x7f", "\\u007f")
