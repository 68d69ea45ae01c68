"""Lets go of what a burst of work left behind."""

import ctypes
import gc
import sys


def release_memory() -> None:
    # Layers point at their parents, so a design is freed only by the cycle collector, which an idle process never runs.
    gc.collect()
    # glibc keeps freed memory for reuse: hundreds of megabytes after one large mockup.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
