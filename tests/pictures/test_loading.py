import struct
import sys
import zlib
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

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
        (Image.new("I;16", (8, 8), 0x8000), 128),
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
