"""One call to an OpenAI-compatible `chat/completions`."""

from typing import Literal, TypedDict

import aiohttp
import msgspec
from msgspec import Struct

from companion_server.core.errors import GlyphwiseError
from companion_server.store.own_model import SET_IT, OwnModel

TIMEOUT_S = 60
"""A local server loads its model on the first call."""
MAX_REPLY_BYTES = 2**20
MAX_TOKENS = 400

_REFUSALS = {
    401: "did not accept the key",
    403: "did not accept the key",
    404: "does not know that model or address",
    429: "is too busy",
}


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class DraftError(GlyphwiseError):
    """The user's model could not be reached, or gave nothing usable."""


class _Said(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Said


class _Completion(Struct):
    choices: list[_Choice]


async def complete(model: OwnModel, messages: list[Message]) -> str:
    """The model's answer. No redirect is followed and no proxy used, so the text goes only where the user was told."""
    asked = {"model": model.name, "messages": messages, "temperature": 0.2, "max_tokens": MAX_TOKENS, "stream": False}
    headers = {"Authorization": f"Bearer {model.key}"} if model.key else {}
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT_S)) as session,
            session.post(f"{model.url}/chat/completions", json=asked, headers=headers, allow_redirects=False) as reply,
        ):
            if reply.status != 200:
                cause = _REFUSALS.get(reply.status, "refused the request")
                raise DraftError(f"Your model {model} {cause} (HTTP {reply.status}).")
            choices = msgspec.json.decode(await _body_of(reply), type=_Completion).choices
    except TimeoutError as error:
        raise DraftError(f"Your model {model} did not answer within {TIMEOUT_S} seconds.") from error
    except aiohttp.ClientSSLError as error:
        raise DraftError(f"No secure connection to your model {model} could be made; check its certificate.") from error
    except aiohttp.ClientError as error:
        raise DraftError(f"Your model {model} cannot be reached; start it, or mend it with `{SET_IT}`.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DraftError(f"Your model {model} did not answer as an OpenAI-compatible server does.") from error
    return choices[0].message.content or "" if choices else ""


async def _body_of(reply: aiohttp.ClientResponse) -> bytes:
    """The reply's body, cut off past the limit, which leaves it unreadable."""
    body = b""
    while len(body) < MAX_REPLY_BYTES and (chunk := await reply.content.read(MAX_REPLY_BYTES - len(body))):
        body += chunk
    return body
