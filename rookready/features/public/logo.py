"""A club's logo, and the picture that goes with a shared link.

Only an upload's pixels are kept, so neither a script nor a camera's notes can come with it.
"""

import io
from pathlib import Path
from typing import IO

from flask import current_app
from PIL import Image, ImageDraw, ImageOps

from rookready.features.public.logo_limits import MAX_LOGO_MEGABYTES, MAX_LOGO_MEGAPIXELS
from rookready.sdk import Refusal, gettext

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_KEPT_SIZE = (512, 512)
#: From this grey upward, a colour can hardly be seen on white.
_PALE = 215
_MOSTLY = 0.7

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
            picture.draft(None, _KEPT_SIZE)  # a photo is then decoded at a fraction of its size
            pixels = _as_rgba(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, SyntaxError, ValueError):  # Pillow has all three for a damaged file
        message = gettext(
            "That isn't a PNG, JPEG, WebP or GIF picture, or it is damaged. "
            "Save an SVG, a PDF or a HEIC photo as PNG or JPEG first."
        )
        raise Refusal(message, "logo") from None
    pixels.thumbnail(_KEPT_SIZE)
    if _needs_a_dark_ground(pixels):
        pixels = _on_a_dark_ground(pixels)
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


def _needs_a_dark_ground(logo: Image.Image) -> bool:
    """Whether it is a pale drawing on nothing, made for a dark page. Logos are shown on white."""
    drawn = logo.getchannel("A").point(lambda opacity: 255 if opacity > 127 else 0)
    greys = logo.convert("L").histogram(drawn)
    is_cut_out = sum(greys) < _MOSTLY * logo.width * logo.height
    return is_cut_out and sum(greys[_PALE:]) > _MOSTLY * sum(greys)


def _on_a_dark_ground(logo: Image.Image) -> Image.Image:
    with_margin = ImageOps.expand(logo, max(logo.size) // 12)
    with_margin.thumbnail(_KEPT_SIZE)
    return Image.alpha_composite(Image.new("RGBA", with_margin.size, _DARK_SQUARE), with_margin)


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
