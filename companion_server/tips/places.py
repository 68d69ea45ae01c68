"""The kinds of place that an icon stands in, such as a pager or an editor's toolbar."""

import re
from collections.abc import Collection

from companion_server.layout.records import Context
from companion_server.tips.icon_texts import place_texts

_NUMBER = re.compile(r"\d{1,4}(?:[.,]\d+)? ?[^\W\d]{0,4}")
_PERCENT = re.compile(r"\d{2,3} ?%")
_RANGE = re.compile(r"\d+ ?(?:of|/) ?\d+|\bpage \d|\bper page", re.IGNORECASE)
_MONTH = re.compile(r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*,? \d{4}", re.IGNORECASE)
_PASSWORD = re.compile(r"[•●·* ]{4,}|.*password.*", re.IGNORECASE)
_STYLE_LETTERS = frozenset("BIUS")
"""The icons for bold, italic, underline and strikethrough are often text, or are read as text."""


def tooltip_in_place(name: str, company: Collection[str], context: Context) -> str | None:
    """The tooltip that an icon has in its kind of place. `company` names the other icons in its row."""
    by_text = _places_by_text(company, context)
    for kind, place in place_texts().items():
        is_here = kind in by_text or len(place.witnesses.intersection(company) - {name}) >= place.least
        if is_here and place.without.isdisjoint(company) and name in place.tooltips:
            return place.tooltips[name]
    return None


def usual_company(name: str, company: Collection[str]) -> int:
    """How many of the icon's neighbours bear out its usual meaning, as the other keys of a player do a pause."""
    places = (place.witnesses for place in place_texts().values() if name in place.witnesses)
    return max((len(witnesses.intersection(company) - {name}) for witnesses in places), default=0)


def _places_by_text(company: Collection[str], context: Context) -> set[str]:
    line, adjacent = context.line, context.adjacent
    page_numbers = sum(text.isdigit() and len(text) < 4 for text in line)
    is_by_number = any(map(str.isdigit, adjacent))
    is_in_pair = not {"add", "minus"}.isdisjoint(company)
    found = {
        "calendar": any(map(_MONTH.fullmatch, line[:1])),
        "pager": any(map(_RANGE.search, line[:2])) or (is_by_number and page_numbers > 1) or "first" in company,
        "zoom": any(map(_PERCENT.fullmatch, (*adjacent, *line[:1]) if is_in_pair else adjacent)),
        "stepper": any(map(_NUMBER.fullmatch, line[:1])) and is_in_pair,
        "editor": len(_STYLE_LETTERS.intersection(line)) > 1,
        "password": any(map(_PASSWORD.fullmatch, line[:1])),
        "search": any(text.lower().startswith("search") for text in line[:1]),
    }
    return {kind for kind, is_here in found.items() if is_here}
