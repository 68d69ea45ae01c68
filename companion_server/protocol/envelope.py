"""What wraps each request and reply."""

from typing import Annotated

from msgspec import Meta, Struct

from companion_server.protocol.replies import Reply
from companion_server.protocol.requests import Request

CallId = Annotated[int, Meta(ge=0, lt=2**53)]


class Call(Struct, kw_only=True):
    protocol: int
    id: CallId
    request: Request
    channel: str | None = None
    """A call cancels the unanswered one of the same channel on its websocket."""


class Answer(Struct, kw_only=True):
    id: int | None
    """The call's id; None when the call was too broken to tell."""
    reply: Reply
