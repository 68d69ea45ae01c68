"""How large an input may be. docs/files.md states the same figures."""

from companion_server.core.errors import LimitError

MAX_FILE_BYTES = 128_000_000
"""The limit for any one file, and for an SVG once it is unpacked and its linked images are embedded."""
MAX_PICTURE_PIXELS = 80_000_000
MAX_PAGE_PIXELS = 400_000_000
"""The limit for an SVG's pages together. They are drawn a tile at a time, so they may be larger than a picture."""
MAX_LAYERS = 250_000
"""A clone counts as all the layers that it copies."""
MAX_NESTING = 200
RENDER_TIMEOUT_S = 60.0
RENDER_MEMORY_BYTES = 2_000_000_000


def check_bytes(count: int, name: str) -> None:
    if count > MAX_FILE_BYTES:
        raise LimitError(f"{name} holds more than {MAX_FILE_BYTES // 10**6} MB, the most that Glyphwise reads.")


def check_pixels(count: float, limit: int, name: str) -> None:
    if count > limit:
        raise too_many_pixels(limit, name)


def too_many_pixels(limit: int, name: str) -> LimitError:
    return LimitError(f"{name} covers more than {limit // 10**6} megapixels; check a part of it at a time.")


def check_layers(count: int, name: str) -> None:
    if count > MAX_LAYERS:
        raise LimitError(f"{name} has more than {MAX_LAYERS:,} layers, clones included; check a part of it at a time.")


def check_nesting(depth: int, name: str) -> None:
    if depth > MAX_NESTING:
        raise too_deep(name)


def too_deep(name: str) -> LimitError:
    return LimitError(f"{name} is nested more than {MAX_NESTING} deep, the most that Glyphwise reads.")
