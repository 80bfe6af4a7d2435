"""The setter's tools: `dedupe` on growing collections, masks, and the example book."""

import argparse
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from time import perf_counter

from knobel import sudoku

ROOT = Path(__file__).parents[1]
PATTERNS = ROOT.parent / "shared" / "data" / "sudoku" / "sets" / "elektor_16.txt"


def seconds_for(*arguments: object) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "knobel", "sudoku", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def time_dedupe(count: int, folder: Path) -> None:
    """Beside `solve` on the same file, since comparing solutions needs that work too."""
    whole, part = folder / "whole.txt", folder / "part.txt"
    seconds_for("generate", "--count", count, "--seed", 1, "--to", "line", "-o", whole)
    lines = whole.read_text().splitlines(keepends=True)
    for share in (count // 4, count // 2, count):
        part.write_text("".join(lines[:share]))
        ours, solving = (seconds_for(it, part, "--json") for it in ("dedupe", "solve"))
        each = f"{1000 * ours / share:.2f} ms each"
        print(f"dedupe {share}: {ours:.1f} s, {each}, {ours / solving:.1f} times solve", flush=True)


def time_masks(level: str) -> None:
    times = []
    for model in islice(sudoku.read(PATTERNS), 0, 50, 5):
        start = perf_counter()
        (made,) = sudoku.generate(mask=model, level=level, seed=1)
        times.append(perf_counter() - start)
        assert [*map(bool, made.values)] == [*map(bool, model.values)]
        assert sudoku.solve(made).status == "unique"
    print(f"ten masks, {level}: mean {sum(times) / 10:.2f} s, worst {max(times):.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="how many Hexadokus to compare")
    with tempfile.TemporaryDirectory() as folder:
        time_dedupe(parser.parse_args().count, Path(folder))
        book = seconds_for("book", ROOT / "examples" / "book.toml", "-o", Path(folder, "book.pdf"))
        print(f"the example book: {book:.1f} s", flush=True)
    for level in ("easy", "medium", "hard") if PATTERNS.exists() else ():
        time_masks(level)


if __name__ == "__main__":
    main()
