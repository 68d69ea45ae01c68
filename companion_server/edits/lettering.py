"""How much room the text of our own shapes takes. A host sets it in Inter, or in the nearest sans that it has."""

from companion_server.readers.svg.text import text_width

LINE_HEIGHT_EM = 1.4
_SLACK = 1.07
"""Inter runs this much wider than the typical font that `text_width` assumes."""


def width_of(text: str, size: float) -> float:
    return _SLACK * size * text_width(text, {"font-size": "1"})


def shortened(text: str, size: float, width: float) -> str:
    """The text, cut with an ellipsis where it is wider than `width`."""
    if width_of(text, size) <= width:
        return text
    room = width - width_of("…", size)
    kept = ""
    for character in text:
        room -= width_of(character, size)
        if room < 0:
            break
        kept += character
    return f"{kept}…"


def wrapped(text: str, size: float, width: float) -> list[str]:
    """The text in lines, broken between words. A word that is too long has a line to itself."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
