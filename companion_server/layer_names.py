"""The names that editors give to layers, which say nothing about what is drawn."""

import re

_DEFAULT_NAME = re.compile(
    r"(vector|path|g|group|mask group|clip path group|frame|rect|rectangle|circle|ellipse|oval|line|polygon|polyline"
    r"|star(?=[ \d])|use|image|shape|combined shape|union|subtract|intersect|exclude|layer|text|svg"
    r"|component|artboard)?( \(stroke\))?( copy)?[\d\s_-]*",
    re.IGNORECASE,
)


def is_default_name(name: str) -> bool:
    return bool(_DEFAULT_NAME.fullmatch(name))
