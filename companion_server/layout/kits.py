"""Drawings that go together: those that share a row, and those that are one another turned or mirrored."""


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split(", "))


_EDITOR = _names(
    "bold, italic, underline, strikethrough, heading, text, text size, list, numbered list, checklist, indent, "
    "outdent, align left, align center, align right, justify, quote, code, link, unlink, paragraph, highlighter"
)
_VIEW_SWITCHER = _names("grid view, list, columns, table")
_PAGER = _names("first, back, chevron right, forward, last")
_PLAYER = _names("play, pause, stop, previous track, next track, rewind, fast forward, shuffle, repeat")
_FEWEST_TO_TELL = {_EDITOR: 2, _VIEW_SWITCHER: 1, _PAGER: 2, _PLAYER: 2}

TURNED = [
    _names("back, forward, chevron right, chevron down, chevron up, arrow up, arrow down"),
    *map(_names, ("first, last", "undo, redo", "refresh, reset", "indent, outdent", "align left, align right")),
    *map(_names, ("previous track, next track", "rewind, fast forward", "like, dislike", "upload, download")),
    *map(_names, ("trending up, trending down", "swap, sort")),
]


def expected_beside(drawings: set[str]) -> set[str]:
    """What else a row that holds these drawings is likely to hold."""
    return {name for kit, fewest in _FEWEST_TO_TELL.items() if len(kit & drawings) >= fewest for name in kit} - drawings
