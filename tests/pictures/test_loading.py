import io
import struct
import sys
import zlib
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

from knobel import KnobelError
from knobel.pictures import MAX_PAGES, is_picture
from knobel.pictures.loading import pages

from helpers.photos import encoded

KINDS = ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "PDF"]
HALF_RED = Image.new("RGB", (64, 32), "white")
HALF_RED.paste("red", (0, 0, 32, 32))


def load(content, longest_side=64):
    return list(pages([content], longest_side=longest_side))


def png_claiming(width, height):
    content = encoded(HALF_RED)
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_every_format_gives_rgb(kind):
    content = encoded(HALF_RED, kind)
    assert is_picture(content)
    ((pixels, number),) = load(content)
    assert pixels.shape == (32, 64, 3)
    assert np.allclose(pixels[16, [8, 56]], [(255, 0, 0), (255, 255, 255)], atol=12)
    assert number == (1 if kind == "PDF" else None)


@pytest.mark.parametrize(
    "text", ["BM: A B C top left\nA: BM C\n", "BMW-Rätsel Nr. 12 vom Montag", "GIF: A", "II*", "MM"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_text_is_no_picture(text, encoding):
    assert not is_picture(text.encode(encoding))


@pytest.mark.parametrize(
    ("picture", "level"),
    [
        (Image.new("RGBA", (8, 8), (0, 0, 0, 0)), 255),
        (Image.new("LA", (8, 8), (0, 255)), 0),
        (Image.new("I;16", (8, 8), 0x8000), 255),
        (Image.new("1", (8, 8), 1), 255),
        (Image.new("CMYK", (8, 8), (0, 0, 0, 255)), 0),
    ],
)
def test_transparency_and_colour_depths(picture, level):
    assert (load(encoded(picture, "TIFF"))[0].pixels == level).all()


def test_exif_orientation_is_applied_and_large_pictures_shrink():
    exif = Image.Exif()
    exif[0x0112] = 6
    content = encoded(HALF_RED, "JPEG", exif=exif)
    assert load(content, longest_side=48)[0].pixels.shape == (48, 24, 3)


@pytest.mark.parametrize(("kind", "numbers"), [("TIFF", [1, 2]), ("PDF", [1, 2]), ("GIF", [None])])
def test_pages_but_not_animations(kind, numbers):
    content = encoded(HALF_RED, kind, save_all=True, append_images=[HALF_RED.rotate(180)])
    assert [page.number for page in load(content)] == numbers


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_cut_short_is_refused(kind):
    content = encoded(Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 50), kind)
    with pytest.raises(KnobelError, match="damaged or incomplete"):
        load(content[: len(content) // 2])


@pytest.mark.parametrize("kind", KINDS)
@given(st.lists(st.tuples(st.integers(8, 400), st.integers(0, 255)), min_size=1, max_size=4))
def test_damage_gives_pixels_or_a_refusal(kind, faults):
    content = bytearray(encoded(HALF_RED, kind))
    for place, byte in faults:
        content[place % len(content)] = byte
    try:
        shapes = [page.pixels.shape for page in load(bytes(content))]
    except KnobelError:
        return
    assert all(len(shape) == 3 and max(shape) <= 65 for shape in shapes)


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_too_many_pixels_are_refused_before_decoding(side):
    with pytest.raises(KnobelError, match="100 megapixels"):
        load(png_claiming(side, side))


def test_too_many_bytes_and_pages():
    with pytest.raises(KnobelError, match="128 MiB"):
        pages(repeat(bytes(2**20)), longest_side=64)
    dot = Image.new("1", (1, 1))
    with pytest.raises(KnobelError, match="1001 pages"):
        load(encoded(dot, "TIFF", save_all=True, append_images=[dot] * MAX_PAGES))


def test_heic_is_named(cli):
    run = cli("sudoku solve -", stdin=b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    assert run.status == 2
    assert "Save the photo as JPEG" in run.err


def test_without_the_extra_the_message_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    run = cli("sudoku solve -", stdin=encoded(HALF_RED))
    assert run.status == 2
    assert 'pip install ".[pictures]"' in run.err


@pytest.mark.parametrize(("dtype", "white"), [(">u2", 65535), ("<u2", 4095), ("<f4", 1)])
def test_deep_grey_in_either_byte_order(dtype, white):
    levels = np.array([[0, white / 2, white]] * 3).astype(dtype)
    (page,) = load(encoded(Image.fromarray(levels), "TIFF"))
    assert np.allclose(page.pixels[0, :, 0], [0, 127, 255], atol=1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_applied_once(kind, orientation):
    picture, exif = HALF_RED.copy(), Image.Exif()
    picture.paste("blue", (0, 0, 64, 16))
    exif[0x0112] = orientation
    content = encoded(picture, kind, exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
    assert np.array_equal(load(content)[0].pixels, expected)


def test_an_odd_exif_tag_does_not_hide_the_orientation():
    # The camera's make as a fraction, where text is due.
    tags = struct.pack("<HHII", 0x010F, 5, 1, 38) + struct.pack("<HHII", 0x0112, 3, 1, 6)
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + struct.pack("<III", 0, 1, 2)
    assert load(encoded(HALF_RED, "JPEG", exif=exif))[0].pixels.shape == (64, 32, 3)


def drawn_pdf(draw=lambda canvas: None, **options):
    canvas = Canvas(content := io.BytesIO(), pagesize=(64, 64), **options)
    draw(canvas)
    canvas.showPage()
    canvas.save()
    return content.getvalue()


@pytest.mark.parametrize("before", [b"\xef\xbb\xbf", b"Content-Type: application/pdf\r\n\r\n"])
def test_bytes_before_the_header_of_a_pdf(before):
    assert is_picture(before + drawn_pdf())
    assert len(load(before + drawn_pdf())) == 1


def test_form_fields_are_drawn():
    content = drawn_pdf(lambda it: it.acroForm.textfield(value="8", width=60, height=60))
    assert load(content)[0].pixels.min() < 100


def test_a_page_without_an_area_is_passed_over():
    assert load(drawn_pdf(cropBox=(70, 70, 80, 80))) == []


def test_a_password_is_blamed_only_on_the_file_that_has_one():
    with pytest.raises(KnobelError, match="password"):
        load(drawn_pdf(encrypt="secret"))
    with pytest.raises(KnobelError, match="damaged"):
        load(drawn_pdf().replace(b"/Count 1 /Kids [ 3 0 R ]", b"/Count 0 /Kids [       ]"))
