"""What the designer tells Glyphwise about an element or the document, kept as JSON in one attribute."""

from __future__ import annotations

import json
from typing import Any

from .document import OURS, Element
from .failure import Failure

MARKS_FORMAT = 1
_MARKS = f"{OURS}marks"


def marks_of(element: Element) -> dict[str, Any]:
    try:
        marks = json.loads(element.get(_MARKS, "{}"))
        newer = marks.get("format", MARKS_FORMAT) > MARKS_FORMAT
    except (ValueError, AttributeError, TypeError) as error:
        raise Failure(
            f"The attribute glyphwise:marks of {element.get('id')} is damaged; delete it in Edit > XML Editor."
        ) from error
    if newer:
        raise Failure("This document was marked by a newer Glyphwise; upgrade this one.")
    return marks


def mark(element: Element, **changes: Any) -> None:
    """None takes a mark away, and the attribute goes with the last."""
    marks = {**marks_of(element), **changes, "format": None}
    marks = {name: value for name, value in marks.items() if value is not None}
    if marks:
        element.set(_MARKS, json.dumps({"format": MARKS_FORMAT, **marks}, ensure_ascii=False))
    else:
        element.attrib.pop(_MARKS, None)


def ignore(element: Element, rule: str) -> None:
    mark(element, ignored=sorted({*marks_of(element).get("ignored", ()), rule}))


def stop_ignoring(within: Element) -> None:
    for element in within.iter("{*}*"):
        mark(element, ignored=None)
