"""What lies behind a transparent design."""

import numpy as np
from PIL import Image

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
DARK: Colour = (32, 32, 32)

_SAMPLE_PX = 512
_FAINT = 24
"""A difference of alpha or colour, out of 255, that is too small to see."""


def backdrop_for(image: Image.Image, usual: Colour = WHITE) -> Colour:
    """The usual backdrop, unless the RGBA image would vanish on it, as a white icon does on white."""
    step = 1 + max(image.size) // _SAMPLE_PX
    sample_size = max(image.width // step, 1), max(image.height // step, 1)
    pixels = np.asarray(image.resize(sample_size, Image.Resampling.NEAREST))
    inked = pixels[..., 3] > _FAINT
    away = np.abs(pixels[..., :3].astype(np.int16) - np.array(usual, np.int16)) > _FAINT
    shows = inked & (away[..., 0] | away[..., 1] | away[..., 2])
    if np.count_nonzero(shows) >= 0.25 * np.count_nonzero(inked):
        return usual
    # A white window is mostly invisible too, but the captions and shadows around it need the usual backdrop.
    outline = inked[1:-1, 1:-1] & ~(inked[:-2, 1:-1] & inked[2:, 1:-1] & inked[1:-1, :-2] & inked[1:-1, 2:])
    if np.count_nonzero(shows[1:-1, 1:-1] & outline) >= 0.25 * np.count_nonzero(outline) or inked.mean() > 0.9:
        return usual
    return DARK if sum(usual) > sum(WHITE) / 2 else WHITE


def flattened(image: Image.Image, usual: Colour = WHITE) -> Image.Image:
    """An RGB or RGBA image as RGB, on a backdrop against which it shows."""
    if image.mode == "RGB" or image.getchannel("A").getextrema()[0] == 255:
        return image.convert("RGB")
    return laid_on(image, backdrop_for(image, usual))


def laid_on(image: Image.Image, backdrop: Colour) -> Image.Image:
    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, backdrop)
    flat.paste(image, mask=image)
    return flat
