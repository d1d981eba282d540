"""What an admin gives the site that a browser will act on: a picture, and addresses for a header."""

import io

import pytest
from PIL import Image, PngImagePlugin

from rookready.features.public.embedders import read_embedders
from rookready.features.public.logo import clean_logo, preview_picture
from rookready.sdk import Refusal
from tests.support.public_site import picture_file

SCRIPT = "<script>alert(1)</script>"


def cleaned(file):
    return Image.open(io.BytesIO(clean_logo(file)))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_logo_becomes_a_small_png(kind):
    logo = cleaned(picture_file(kind, (1024, 256)))
    assert (logo.format, logo.size, logo.info) == ("PNG", (512, 128), {})
    assert logo.getpixel((9, 9)) == pytest.approx((255, 0, 0, 255), abs=3)


def test_only_the_pixels_are_kept_and_a_photo_is_turned_upright():
    notes, exif = PngImagePlugin.PngInfo(), Image.Exif()
    notes.add_text("Comment", SCRIPT)
    exif[0x0112], exif[0x010E] = 6, SCRIPT  # its orientation and its description
    upload = picture_file(pnginfo=notes, exif=exif).read() + SCRIPT.encode()
    assert clean_logo(io.BytesIO(upload)) == clean_logo(picture_file(size=(40, 60)))


def test_a_printers_jpeg_keeps_its_colour_and_a_large_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    logo = cleaned(picture_file("JPEG", (2048, 1024), "CMYK", (0, 255, 255, 0), exif=exif))
    assert (logo.size, logo.getpixel((9, 9))) == ((256, 512), pytest.approx((255, 0, 0, 255), abs=3))


@pytest.mark.parametrize(("ink", "opacity_of_corner"), [((255, 255, 255, 255), 255), ((0, 0, 0, 255), 0)])
def test_only_a_pale_drawing_on_nothing_gets_a_dark_ground(ink, opacity_of_corner):
    drawing, file = Image.new("RGBA", (60, 60)), io.BytesIO()
    drawing.paste(ink, (15, 15, 45, 45))
    drawing.save(file, "PNG")
    logo = cleaned(io.BytesIO(file.getvalue()))
    *colour, opacity = logo.getpixel((0, 0))
    assert (logo.getpixel((32, 32)), opacity) == (ink, opacity_of_corner)
    assert max(colour) < 100


def test_transparency_and_deep_greys_survive():
    assert cleaned(picture_file(mode="RGBA", colour=(0, 0, 0, 0))).getpixel((0, 0))[3] == 0
    assert cleaned(picture_file(mode="I;16", colour=0x8000)).getpixel((0, 0)) == (128, 128, 128, 255)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: f'<svg xmlns="http://www.w3.org/2000/svg">{SCRIPT}</svg>'.encode(), "isn't a PNG"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photo as PNG"),
        (lambda: b"", "isn't a PNG"),
        (lambda: picture_file("TIFF").read(), "isn't a PNG"),
        (lambda: picture_file().read()[:60], "damaged"),
        (lambda: picture_file().read() + bytes(15_000_000), "up to 15 MB"),
        (lambda: picture_file(size=(5001, 5000), mode="1").read(), "25 million pixels"),
    ],
)
def test_a_logo_is_refused_with_its_reason(make, reason):
    with pytest.raises(Refusal, match=reason):
        clean_logo(io.BytesIO(make()))


@pytest.mark.parametrize(("size", "middle"), [((60, 40), (255, 0, 0)), ((2000, 1), (255, 255, 255))])
def test_the_shared_picture_has_the_logo_in_its_middle(size, middle):
    picture = Image.open(io.BytesIO(preview_picture(clean_logo(picture_file(size=size)))))
    assert (picture.size, picture.getpixel((600, 315))) == ((1200, 630), middle)


def test_addresses_become_origins():
    typed = (
        "Example.org/chess?page=1,\nhttps://example.org:443\nhttp://127.0.0.2:8080/\nhttps://échecs.example"
    )
    assert read_embedders(typed) == [
        "https://example.org",
        "http://127.0.0.2:8080",
        "https://xn--checs-9ra.example",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "*",
            "*.example.org",
            "'self'",
            "example.org;script-src",
            "https:",
            "ftp://example.org",
            "https://",
        ],
        *["me@example.org", "example.org:99999", "a..b", "[", " ".join(f"{n}.example" for n in range(11))],
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal):
        read_embedders(typed)
