"""Screenshots and exports: PNG, JPEG and WebP."""

import io
import re
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion_server.core import limits
from companion_server.core.errors import InputError
from companion_server.core.scene import Omission, Scene
from companion_server.readers.files import check_size
from companion_server.readers.foreign import not_a_picture
from companion_server.rendering.raster import RasterPicture

# Our own limit is lower than Pillow's, and gives a sentence instead.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)
# Damaged EXIF data does no harm to the pixels.
warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")

_FORMATS = ("PNG", "JPEG", "WEBP")
_EXPORT_SCALE = re.compile(r"@([1-4](?:\.\d+)?)x\.\w+$", re.IGNORECASE)
"""The scale, as Figma and Sketch name what they export: `inbox@2x.png`."""


def read_picture(data: bytes, name: str) -> Scene:
    image = decode_picture(data, name)
    scene = Scene(name, "picture", image.width, image.height, RasterPicture(image))
    if scale := _EXPORT_SCALE.search(name):
        scene.density = float(scale[1])
    with Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
        if opened.format != "MPO" and getattr(opened, "is_animated", False):  # A camera's MPO adds only a preview.
            what = "Only the first frame of the animation was checked."
            scene.omissions.append(Omission(what, "Save each screen as a picture of its own."))
    return scene


def decode_picture(data: bytes, name: str) -> Image.Image:
    """The picture upright, as RGB or RGBA."""
    check_size(data, name)
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        limits.check_pixels(image.width * image.height, limits.MAX_PICTURE_PIXELS, name)
        ImageOps.exif_transpose(image, in_place=True)
        return _in_eight_bits(image)
    except UnidentifiedImageError:
        raise not_a_picture(data, name) from None
    except Image.DecompressionBombError:
        raise limits.too_many_pixels(limits.MAX_PICTURE_PIXELS, name) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name} is damaged or cut short ({error}); export it again.") from None


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit greys, not scale them.
        levels = np.asarray(image)
        grey = (levels >> 8).astype(np.uint8)
        alpha = np.where(levels == image.info.get("transparency", -1), np.uint8(0), np.uint8(255))
        image = Image.fromarray(np.dstack((grey, alpha)))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
