"""Prints the JSON Schema of the messages. Its `replies` maps each request's `type` to the name of its reply."""

import json
from typing import Any, get_args

import msgspec

from companion_server.protocol import MAX_MESSAGE_BYTES, PROTOCOL
from companion_server.protocol.designs import CORRECTIONS_SUFFIX
from companion_server.protocol.envelope import Answer, Call
from companion_server.protocol.requests import Request


def schema() -> dict[str, Any]:
    messages, definitions = msgspec.json.schema_components([Call, Answer])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Message",
        "anyOf": list(messages),
        "$defs": definitions,
        "protocol": PROTOCOL,
        "max_message_bytes": MAX_MESSAGE_BYTES,
        "corrections_suffix": CORRECTIONS_SUFFIX,
        "replies": {
            request.__struct_config__.tag: get_args(request.__orig_bases__[0])[0].__name__
            for request in get_args(Request)
        },
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
