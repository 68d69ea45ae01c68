"""The companion: one set of handlers behind a websocket and HTTP, on loopback."""
