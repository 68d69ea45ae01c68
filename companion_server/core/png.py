"""A picture as the PNG bytes that records carry."""

from io import BytesIO
from typing import Any

from PIL import Image


def png_of(picture: Image.Image, **options: Any) -> bytes:
    saved = BytesIO()
    picture.save(saved, "PNG", **options)
    return saved.getvalue()
