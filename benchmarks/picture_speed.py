"""The time to read a Hexadoku from a photo, beside Tesseract's time for the photo's text.

It needs what `picture_accuracy.py` needs, and Debian's tesseract-ocr. Further arguments are
pictures to time as well. Run it on an idle machine.
"""

import io
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from picture_accuracy import made_photo, readings
from PIL import Image

PHOTOS = 5
COMMANDS = {
    "knobel": [sys.executable, "-m", "knobel", "sudoku", "convert", "-"],
    "tesseract": ["tesseract", "-", "-", "--psm", "6"],
}


def from_a_phone(photo: bytes) -> bytes:
    """The same photo with twelve megapixels, in colour."""
    file = io.BytesIO()
    Image.open(io.BytesIO(photo)).convert("RGB").resize((3464, 3464)).save(file, "JPEG", quality=90)
    return file.getvalue()


def times(photo: bytes) -> list[float]:
    """For each whole command, and then for `sudoku.read` in a running program."""
    stamps = [perf_counter()]
    for command in COMMANDS.values():
        subprocess.run(command, input=photo, capture_output=True, check=True)
        stamps.append(perf_counter())
    readings(photo)
    stamps.append(perf_counter())
    return [end - start for start, end in pairwise(stamps)]


def report(name: str, photos: list[bytes]) -> None:
    command, peer, library = zip(*map(times, photos), strict=True)
    print(
        f"{name}: command {median(command):.2f} s (worst {max(command):.2f} s), "
        f"{median(command) / median(peer):.2f} of Tesseract's time; "
        f"sudoku.read {median(library):.2f} s"
    )


if __name__ == "__main__":
    made = [made_photo(seed)[1] for seed in range(PHOTOS)]
    readings(made[0])
    report("made photos, about 1 megapixel", made)
    report("made photos, 12 megapixels", [from_a_phone(photo) for photo in made])
    for path in map(Path, sys.argv[1:]):
        report(path.name, [path.read_bytes()] * 3)
