"""Images that a designer linked from the document's own folder."""

import base64
import os
from pathlib import Path
from urllib.parse import urlsplit

from companion_server.core import limits
from companion_server.readers.files import read_bytes
from companion_server.readers.svg.document import Document, href

_MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


def embed_linked_images(document: Document, folder: Path) -> None:
    """Embeds those in or below the folder. Any other link is left as it is, and never followed."""
    total_bytes = 0
    for image in document.root.iter("image"):
        if path := _picture_within(folder.resolve(), href(image)):
            total_bytes += path.stat().st_size
            limits.check_bytes(total_bytes, f"{document.name} with its linked images")
            encoded = base64.b64encode(read_bytes(path)).decode()
            image.set("href", f"data:{_MEDIA_TYPES[path.suffix.lower()]};base64,{encoded}")


def _picture_within(folder: Path, link: str) -> Path | None:
    if link.startswith("data:"):
        return None
    from urllib.request import url2pathname

    try:
        url = urlsplit(link)
        if url.scheme not in ("", "file") or url.netloc:
            return None
        named = Path(os.path.normpath(folder / url2pathname(url.path)))
        # Tested before it is resolved too: on Windows, resolving a network path already connects to its host.
        if not named.is_relative_to(folder) or not (path := named.resolve()).is_relative_to(folder):
            return None
        return path if path.suffix.lower() in _MEDIA_TYPES and path.is_file() and path.stat().st_size else None
    except (OSError, ValueError, RuntimeError):
        return None
