"""How many Sudoku pictures are read exactly, and how many wrong readings are flagged.

Give it a folder of real pictures with an `expected.json`, or a number of Hexadokus to make.
The made ones need the Debian packages in FONTS, none of which the recogniser was trained on.
"""

import io
import json
import random
import sys
from collections import Counter, defaultdict
from itertools import zip_longest
from pathlib import Path

from PIL import Image

from knobel import KnobelError, sudoku

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from helpers.photos import encoded, photographed, printed

FONTS = {
    "fonts-cantarell": ("Cantarell-Regular.otf", "Cantarell-Bold.otf"),
    "fonts-clear-sans": ("ClearSans-Regular.ttf", "ClearSans-Bold.ttf"),
    "fonts-crosextra-caladea": ("Caladea-Regular.ttf", "Caladea-Bold.ttf"),
    "fonts-go": ("Go-Regular.ttf", "Go-Mono.ttf"),
    "fonts-karla": ("Karla-Regular.otf", "Karla-Bold.otf"),
    "fonts-paratype": ("PTS55F.ttf", "PTF55F.ttf", "PTN77F.ttf", "PTM55F.ttf"),
}


def made_photo(seed: int) -> tuple[sudoku.Grid, bytes]:
    rng = random.Random(seed)
    puzzle = next(sudoku.generate(seed=seed, answer_cells=bool(seed % 2)))
    fonts = [font for package in FONTS.values() for font in package]
    page = printed(
        puzzle,
        font=fonts[seed // 2 % len(fonts)],
        type_size=rng.uniform(0.55, 0.85),
        lines=(rng.randint(1, 2), rng.randint(3, 5)),
        labels=rng.random() < 0.3,
        pencil_marks=rng.random() < 0.2,
        shade=rng.randint(170, 215),
    )
    return puzzle, photographed(page, seed, degrees=rng.uniform(-15, 15) + 90 * rng.randrange(4))


def readings(content: bytes) -> list[sudoku.Grid | KnobelError]:
    entries: list[sudoku.Grid | KnobelError] = []
    for grid in sudoku.read(io.BytesIO(content), on_error=entries.append):
        entries.append(grid)
    return entries


def outcomes(entry: sudoku.Grid | KnobelError | None, cells: list[str | None]) -> list[str]:
    if not isinstance(entry, sudoku.Grid):
        return ["grids", "refused"]
    if entry.cells == cells:
        return ["grids", "exact", *["exact but flagged"] * bool(entry.uncertain)]
    return ["grids", "wrong and flagged" if entry.uncertain else "wrong and not flagged"]


def measure_real(folder: Path) -> dict[str, Counter[str]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for name, label in json.loads((folder / "expected.json").read_text()).items():
        symbols = [None, *map(str.upper, label["alphabet"])]
        entries = readings((folder / name).read_bytes())
        kind = "PDFs" if name.endswith(".pdf") else f"{label['size']}x{label['size']} pictures"
        for entry, values in zip_longest(entries, label["puzzles"]):
            cells = [symbols[value] for value in values or ()]
            tallies[kind].update(outcomes(entry, cells) if values else ["unlabelled"])
    return tallies


def spoilt(photo: bytes) -> bytes:
    """With too few pixels, so that there are wrong readings to flag."""
    picture = Image.open(io.BytesIO(photo))
    return encoded(picture.resize((340, 340 * picture.height // picture.width)), "JPEG", quality=50)


def measure_made(count: int) -> dict[str, Counter[str]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(count):
        puzzle, photo = made_photo(seed)
        entry = readings(photo)[0]
        tallies["made Hexadokus"].update(outcomes(entry, puzzle.cells))
        is_right = getattr(entry, "answer_cells", ()) == puzzle.answer_cells
        kind = "with grey cells" if puzzle.answer_cells else "without grey cells"
        tallies[kind]["right" if is_right else "wrong"] += 1
        if seed < count / 2:
            tallies["340 pixels wide"].update(outcomes(readings(spoilt(photo))[0], puzzle.cells))
    return tallies


if __name__ == "__main__":
    for argument in sys.argv[1:] or ["200"]:
        results = (
            measure_made(int(argument)) if argument.isdecimal() else measure_real(Path(argument))
        )
        for kind, tally in results.items():
            print(f"{kind}:", ", ".join(f"{count} {outcome}" for outcome, count in tally.items()))
