"""The messages between the companion and its clients. The TypeScript types are generated from them."""

PROTOCOL = 1
"""The protocol's version, which goes up when a client of the last version could misread a message."""

SUBPROTOCOL = "glyphwise"
"""A websocket offers two subprotocols: this, and its secret."""

SERVER_NAME = "glyphwise"
"""The start of the `Server` header, which any program could send: it only helps to word an error."""

HOST_HEADER = "Glyphwise-Host-Process"
"""Over HTTP, the id of the program that a client works for. It counts as connected while that process runs."""

MAX_MESSAGE_BYTES = 256 * 2**20
TOO_LARGE = f"The designs are over the limit of {MAX_MESSAGE_BYTES // 2**20} MB for one request; send fewer at a time."
