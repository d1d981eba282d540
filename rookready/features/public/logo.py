"""A club's logo, and the picture that goes with a shared link.

Only an upload's pixels are kept, so neither a script nor a camera's notes can come with it.
"""

import io
from pathlib import Path
from typing import IO

from flask import current_app
from PIL import Image, ImageDraw, ImageOps

from rookready.sdk import Refusal, gettext

MAX_LOGO_MEGABYTES = 5
MAX_LOGO_MEGAPIXELS = 16
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_KEPT_SIZE = (512, 512)

PREVIEW_SIZE = (1200, 630)
_SQUARE = 105
_DARK_SQUARE, _LIGHT_SQUARE = "#1f5c45", "#276a51"
_PANEL = 420
_LOGO_ON_PANEL = (340, 340)


def clean_logo(upload: IO[bytes]) -> bytes:
    """The upload as a new PNG, upright and no larger than a page needs."""
    most_bytes = MAX_LOGO_MEGABYTES * 1_000_000
    content = upload.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise Refusal(gettext("A logo can be up to %(most)s MB.", most=MAX_LOGO_MEGABYTES), "logo")
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            if picture.width * picture.height > MAX_LOGO_MEGAPIXELS * 1_000_000:
                raise _too_many_pixels()
            pixels = _as_rgba(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, SyntaxError, ValueError):  # Pillow has all three for a damaged file
        message = gettext(
            "That isn't a PNG, JPEG, WebP or GIF picture, or it is damaged. Save an SVG as PNG first."
        )
        raise Refusal(message, "logo") from None
    pixels.thumbnail(_KEPT_SIZE)
    return _as_png(Image.frombytes("RGBA", pixels.size, pixels.tobytes()))


def _too_many_pixels() -> Refusal:
    message = gettext(
        "A logo can have up to %(most)s million pixels. Make it smaller.", most=MAX_LOGO_MEGAPIXELS
    )
    return Refusal(message, "logo")


def _as_rgba(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # converting would turn all but the darkest greys white
        picture = picture.point(lambda grey: grey / 256)
    return picture.convert("RGBA")


def preview_picture(logo: bytes | None) -> bytes:
    """The logo, or else the rook, on a chessboard. It is in the middle, since some apps cut out a square."""
    width, height = PREVIEW_SIZE
    picture = Image.new("RGB", PREVIEW_SIZE, _DARK_SQUARE)
    draw = ImageDraw.Draw(picture)
    for row, top in enumerate(range(0, height, _SQUARE)):
        for left in range(row % 2 * _SQUARE, width, 2 * _SQUARE):
            draw.rectangle((left, top, left + _SQUARE - 1, top + _SQUARE - 1), _LIGHT_SQUARE)
    left, top = (width - _PANEL) // 2, (height - _PANEL) // 2
    draw.rounded_rectangle((left, top, left + _PANEL, top + _PANEL), 36, "white")
    with Image.open(io.BytesIO(logo or _rook())) as opened:
        mark = ImageOps.contain(opened.convert("RGBA"), _LOGO_ON_PANEL) if _can_fit(opened) else None
    if mark:
        picture.paste(mark, ((width - mark.width) // 2, (height - mark.height) // 2), mark)
    return _as_png(picture)


def _can_fit(logo: Image.Image) -> bool:
    """A mere line would be scaled to no pixels at all."""
    return max(logo.size) / min(logo.size) < _LOGO_ON_PANEL[0]


def _rook() -> bytes:
    return Path(current_app.static_folder or "", "icons", "icon-512.png").read_bytes()


def _as_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
