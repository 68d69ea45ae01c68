"""Small pieces of English that messages share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(items: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def compared(ratio: float, more: str, less: str) -> str:
    return f"{abs(ratio - 1):.0%} {more if ratio > 1 else less}"
