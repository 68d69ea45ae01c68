"""Tells a font of icons from a font of letters by its name."""

import re

_ICON_FAMILY = re.compile(
    r"(?<!lex)(?<!sil)(?<!rub)icon(?!ic\b)|material ?symbols|awesome|icomoon|fontello|mdl2"
    r"|phosphor|lucide|feather$|w\w+dings",
    re.IGNORECASE,
)


def is_icon_family(family: str) -> bool:
    return bool(_ICON_FAMILY.search(family))
