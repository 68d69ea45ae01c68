"""Lets go of what a burst of work left behind."""

import ctypes
import gc
import sys

from companion_server.core.remembering import forget

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts: glibc would give each a heap, whose free end it never trims."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)


def release_memory(*, results_too: bool = False) -> None:
    if results_too:
        forget()
    # Importing these here would make the server wait for NumPy before it listens.
    if recogniser := sys.modules.get("companion_server.ocr.recogniser"):
        recogniser.unload()
    # Its 30 MB are only mapped, and are mapped again in a moment.
    if identity := sys.modules.get("companion_server.vision.identity"):
        identity.index.cache_clear()
    # Layers point at their parents, so a design is freed only by the cycle collector, which an idle process never runs.
    gc.collect()
    # glibc keeps freed memory for reuse: hundreds of megabytes after one large mockup.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
