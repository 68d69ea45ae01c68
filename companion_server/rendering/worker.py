"""The render worker: a script that turns batches of SVG into PNG until its input closes.

resvg holds the GIL and a hard file can hang or crash it, so it runs here and not in the caller's process.
"""

import faulthandler
import pickle
import sys
from contextlib import suppress
from functools import cache
from typing import Any

import resvg_py

# The first installed family of each kind stands in for any that a design names and this machine lacks.
_STAND_INS = {
    "sans_serif_family": ("Helvetica", "Arial", "Liberation Sans", "Noto Sans", "Roboto", "Ubuntu", "DejaVu Sans"),
    "serif_family": ("Times New Roman", "Liberation Serif", "Noto Serif", "DejaVu Serif"),
    "monospace_family": ("Menlo", "Consolas", "Liberation Mono", "Noto Sans Mono", "DejaVu Sans Mono"),
}
_SAMPLE = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><text y="8" font-family="serif">H</text></svg>'


@cache
def font_options() -> dict[str, Any]:
    """resvg lists the system's fonts once a process but does not show the list, so each family is tried on a letter."""
    blank = resvg_py.svg_to_bytes(_SAMPLE, skip_system_fonts=True)
    installed = {
        option: next((name for name in names if resvg_py.svg_to_bytes(_SAMPLE, serif_family=name) != blank), None)
        for option, names in _STAND_INS.items()
    }
    usual = installed["sans_serif_family"]
    options = {option: family or usual for option, family in installed.items()}
    return options | dict.fromkeys(("font_family", "cursive_family", "fantasy_family"), usual)


def png_of(svg: str) -> bytes:
    fonts = font_options() if "<text" in svg else {"skip_system_fonts": True}
    return resvg_py.svg_to_bytes(svg, dpi=96, **fonts)


def cap_memory(limit_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower cap is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (limit_bytes, limit_bytes))


def serve() -> None:
    while sys.stdin.buffer.peek(1):
        documents, timeout_s = pickle.load(sys.stdin.buffer)
        # This watchdog needs no GIL, and ends a hung worker even when its parent is gone.
        faulthandler.dump_traceback_later(timeout_s, exit=True)
        pictures = [png_of(svg) for svg in documents]
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(pictures, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        del documents, pictures  # An idle worker holds no design.


if __name__ == "__main__":
    cap_memory(int(sys.argv[1]))
    serve()
