"""The messages between the companion and its clients. The TypeScript types are generated from them."""

PROTOCOL = 1
"""Goes up when a client of the last version could misread a message."""

SUBPROTOCOL = "glyphwise"
"""A websocket offers two subprotocols: this, and its secret."""

MAX_MESSAGE_BYTES = 256 * 2**20
