"""Small pieces of English that messages share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(items: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def first_few(names: Sequence[str], most: int) -> str:
    """The first names, and a count of the rest: "back, search and 3 more"."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def compared(ratio: float, more: str, less: str) -> str:
    return f"{abs(ratio - 1):.0%} {more if ratio > 1 else less}"
