"""What wraps each request and reply."""

from msgspec import Struct

from companion_server.protocol.replies import Reply
from companion_server.protocol.requests import Request


class Call(Struct, kw_only=True):
    protocol: int
    id: int
    request: Request
    channel: str | None = None
    """A call cancels the unanswered one of the same channel on its websocket."""


class Answer(Struct, kw_only=True):
    id: int | None
    """The call's; None when the call was too broken to tell."""
    reply: Reply
