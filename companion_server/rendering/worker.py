"""The render worker: a script that turns batches of SVG into PNG until its input closes.

resvg holds the GIL and a hard file can hang or crash it, so it runs here and not in the caller's process.
"""

import faulthandler
import os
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
    usual, files = installed["sans_serif_family"], None
    if not usual and sys.platform == "linux":  # Containers often have no fonts at all.
        usual, files = "Aileron", [pillow_font_file()]
    options = {option: family or usual for option, family in installed.items()}
    return options | dict.fromkeys(("font_family", "cursive_family", "fantasy_family"), usual) | {"font_files": files}


def pillow_font_file() -> str:
    """Pillow's built-in font, as a file that lives only as long as this process."""
    from PIL import ImageFont

    descriptor = os.memfd_create("font")
    os.write(descriptor, getattr(ImageFont.load_default(), "font_bytes", b""))
    return f"/proc/self/fd/{descriptor}"


def png_of(svg: str) -> bytes:
    fonts = font_options() if "<text" in svg else {"skip_system_fonts": True}
    return resvg_py.svg_to_bytes(svg, dpi=96, **fonts)


def cap_memory(limit_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower cap is in force already.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would put the design on disk.
            resource.setrlimit(resource.RLIMIT_DATA, (limit_bytes, limit_bytes))


def answer_one() -> None:
    documents, timeout_s = pickle.load(sys.stdin.buffer)
    # This watchdog needs no GIL, and ends a hung worker even when its parent is gone.
    faulthandler.dump_traceback_later(timeout_s, exit=True)
    pictures = [png_of(svg) for svg in documents]
    faulthandler.cancel_dump_traceback_later()
    pickle.dump(pictures, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    cap_memory(int(sys.argv[1]))
    with suppress(EOFError):
        while True:
            answer_one()
