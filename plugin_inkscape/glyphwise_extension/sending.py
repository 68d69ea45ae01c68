"""Packs a document for the companion, which opens no file itself: linked pictures and the team file go along."""

from __future__ import annotations

import mimetypes
from base64 import b64encode
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from lxml import etree

from .document import SVG, XLINK, Document, Element
from .failure import Failure
from .library import with_library

TEAM_FILE = "glyphwise.toml"
_HREFS = (f"{XLINK}href", "href")


def design_of(document: Document, selection: list[str], page: int | None) -> dict[str, Any]:
    root = document.root
    if document.path and _linked_images(root):
        root = deepcopy(root)
        for image, attribute in _linked_images(root):
            _embed(image, attribute, document.path.parent.resolve())
    return {
        "kind": "svg",
        "name": document.path.name if document.path else "The drawing",
        "data": b64encode(etree.tostring(root, encoding="UTF-8")).decode(),
        "selection": selection,
        "page": page,
    }


def team_of(document: Document) -> str | dict[str, str] | None:
    """The team file beside or above the document, with its library."""
    folders = document.path.resolve().parents if document.path else ()
    path = next((folder / TEAM_FILE for folder in folders if (folder / TEAM_FILE).is_file()), None)
    if not path:
        return None
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise Failure(f"{path} cannot be read; save it as UTF-8 text that you may open.") from error
    return with_library(text, path)


def _linked_images(root: Element) -> list[tuple[Element, str]]:
    return [
        (image, attribute)
        for image in root.iter(f"{SVG}image")
        for attribute in _HREFS
        if not image.get(attribute, "data:").startswith("data:")
    ]


def _embed(image: Element, attribute: str, folder: Path) -> None:
    """Only pictures in or below the document's folder. Any other link stays a link, which the companion drops."""
    from urllib.request import url2pathname  # Slow to import, and most documents link nothing.

    link = image.get(attribute)
    with suppress(OSError, ValueError):
        address = urlsplit(link)
        # Not resolved before it is known to be local: on Windows that alone would reach out to a network share.
        if address.netloc not in ("", "localhost") or link.startswith("\\\\"):
            return
        path = (folder / (url2pathname(address.path) if address.scheme == "file" else unquote(link))).resolve()
        media_type = mimetypes.guess_type(path.name)[0] or ""
        if folder in path.parents and media_type.startswith("image/") and path.is_file():
            image.set(attribute, f"data:{media_type};base64,{b64encode(path.read_bytes()).decode()}")
