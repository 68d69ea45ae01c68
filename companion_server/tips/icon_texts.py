"""What icons are called: in our own tables, and in real products."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from companion_server.core.errors import reading_model
from companion_server.core.home import SHIPPED_MODELS

USAGE_PATH = SHIPPED_MODELS / "tips-usage.json"

T = TypeVar("T")


class IconText(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An entry of `icons.toml`, which explains the fields."""

    tooltip: str
    with_object: str = ""
    says: tuple[str, ...] = ()
    familiar: bool = False
    plain: bool = False
    pictures: bool = False


class PlaceText(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An entry of `places.toml`, which explains the fields."""

    tooltips: dict[str, str]
    witnesses: frozenset[str] = frozenset()
    least: int = 2
    without: frozenset[str] = frozenset()


class NameInUse(Struct, frozen=True, array_like=True):
    """One name that real products give an icon."""

    label: str
    products: int
    beside: dict[str, int]
    """For another icon, how many of these products show it on the same screen."""


class IconUsage(Struct, frozen=True, array_like=True):
    products: int
    """How many products use the icon, under any name."""
    unlabelled: int
    """How many of them use it as a control with no label."""
    uses: list[NameInUse]
    """The names that several products agree on, the commonest first."""


@cache
def icon_texts() -> dict[str, IconText]:
    return _table("icons.toml", dict[str, IconText])


@cache
def place_texts() -> dict[str, PlaceText]:
    return _table("places.toml", dict[str, PlaceText])


@cache
def usage() -> dict[str, IconUsage]:
    """What products call each icon, by its name. `model_export.tips.usage` learns it."""
    with reading_model(USAGE_PATH):
        return msgspec.json.decode(USAGE_PATH.read_bytes(), type=dict[str, IconUsage])


def _table(name: str, kind: type[T]) -> T:
    return msgspec.convert(tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8")), kind)
