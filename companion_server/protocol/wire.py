"""Messages as bytes: JSON, in which bytes are base64, or MessagePack, in which they stay as they are."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from companion_server import __version__
from companion_server.protocol import PROTOCOL
from companion_server.protocol.envelope import Answer, Call, CallId
from companion_server.protocol.replies import Failure
from companion_server.protocol.requests import Hello, Stop

_UNDECODABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Heading(Struct):
    """What a call begins with in every version of the protocol."""

    id: CallId | None = None
    protocol: int = PROTOCOL


def encode(message: Call | Answer, *, binary: bool) -> bytes:
    return msgspec.msgpack.encode(message) if binary else msgspec.json.encode(message)


def decode_call(data: bytes | str, *, binary: bool) -> Call | Answer:
    """The call, or the answer that refuses it."""
    decode: Callable[..., Any] = msgspec.msgpack.decode if binary else msgspec.json.decode
    try:
        call = decode(data, type=Call)
    except _UNDECODABLE as error:
        try:
            heading = decode(data, type=_Heading)
        except _UNDECODABLE:
            heading = _Heading()
        if heading.protocol != PROTOCOL:
            return Answer(id=heading.id, reply=_mismatch(heading.protocol))
        return Answer(id=heading.id, reply=Failure(code="bad-message", message=f"The message is not valid: {error}."))
    if call.protocol != PROTOCOL and not isinstance(call.request, Hello | Stop):
        return Answer(id=call.id, reply=_mismatch(call.protocol))
    return call


def _mismatch(protocol: int) -> Failure:
    age = "older" if protocol < PROTOCOL else "newer"
    message = f"This plugin is {age} than the running companion ({__version__}); run `glyphwise setup` and reopen it."
    return Failure(code="wrong-protocol", message=message)
