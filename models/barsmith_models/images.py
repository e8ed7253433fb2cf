"""Getting pixels, from the pictures that users send and from drawings."""

import io

import resvg_py
from PIL import Image, ImageOps, UnidentifiedImageError

from barsmith_models import limits
from barsmith_models.errors import InvalidInputError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
# What Pillow's decoders raise on damaged files.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError)

# `decode_image` refuses at a lower limit, and names the size.
Image.MAX_IMAGE_PIXELS = None


def decode_image(data: bytes) -> Image.Image:
    """An upright RGBA picture."""
    limits.require_within(limits.IMAGE_BYTES, len(data), "bytes in the image")
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        limits.require_within(limits.IMAGE_PIXELS, image.width * image.height, "pixels")
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # `convert` would clip it to white
            image = image.point(lambda level: level / 256)
        return image.convert("RGBA")
    except InvalidInputError:
        raise
    except UnidentifiedImageError:
        raise InvalidInputError("not a PNG, JPEG, WebP, GIF or BMP image") from None
    except _DAMAGE as error:
        raise InvalidInputError(f"the image is damaged: {error}") from None


def flattened(image: Image.Image) -> Image.Image:
    """RGB, with white behind whatever is transparent."""
    if image.getchannel("A").getextrema()[0] != 255:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image.convert("RGB")


def rasterise(svg: str, width: int) -> Image.Image:
    """For drawings without text."""
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGBA")
