"""What real products draw for a label. Only these counts are quoted as fact."""

from functools import cache
from typing import NamedTuple

import msgspec

from companion_server.core.errors import reading_model
from companion_server.meaning.dictionary import FOLDER
from companion_server.meaning.words import leading, phrase_key, words

PRODUCTS_FILE = FOLDER / "products.json"


class LabelUsage(NamedTuple):
    label: str
    """A short label, or the action with which longer ones start."""
    products: int
    """How many products have an icon for the label."""
    drawn_as: dict[str, int]
    """How many products draw each subject, the commonest first."""


def usage_of(label: str) -> LabelUsage | None:
    return next(filter(None, (_usages().get(phrase_key(name)) for name in counted_under(label))), None)


def counted_under(label: str) -> list[str]:
    """What a label is counted under: itself, and its action unless its object would do as well."""
    action = leading(label, words().actions - words().mild_actions)
    return [label, action] if action else [label]


@cache
def _usages() -> dict[str, LabelUsage]:
    with reading_model(PRODUCTS_FILE):
        return msgspec.json.decode(PRODUCTS_FILE.read_bytes(), type=dict[str, LabelUsage])
