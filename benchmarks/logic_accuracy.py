"""Explain every puzzle up to 16x16 in a folder of sets, on all cores, and check each step.

It also compares the ratings with published ones. It takes most of an hour on two cores.
"""

import statistics
import sys
from bisect import bisect_left, bisect_right
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from knobel import sudoku

RATED_SET = "rated9_sudoku_exchange"


def examine(grid: sudoku.Grid) -> tuple[int, int, bool]:
    """The number of steps, how many contradict the solution, and whether search was needed."""
    solution = sudoku.solve(grid).solution
    assert solution
    steps = sudoku.explain(grid).steps
    wrong = sum(
        any(solution[cell] != symbol for cell, symbol in step.places)
        or any(solution[cell] == symbol for cell, symbol in step.removes)
        for step in steps
    )
    assert sum(len(step.places) for step in steps) == grid.values.count(0)
    return len(steps), wrong, any(step.technique == "search" for step in steps)


def ranks(values: list[float]) -> list[float]:
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def compare_ratings(folder: Path, pool: ProcessPoolExecutor) -> None:
    grids = sudoku.read(folder / f"{RATED_SET}.txt")
    ours = [result.rating for result in pool.map(sudoku.rate, grids)]
    labels = (folder / f"{RATED_SET}.labels.tsv").read_text().splitlines()
    published = [float(line.split()[1]) for line in labels]
    gaps = [round(abs(one - other), 1) for one, other in zip(ours, published, strict=True)]
    print(
        f"Ratings: rank correlation {statistics.correlation(ranks(ours), ranks(published)):.3f},"
        f" {statistics.mean(gap <= 0.5 for gap in gaps):.1%} within 0.5,"
        f" {statistics.mean(gap == 0 for gap in gaps):.1%} equal",
        flush=True,
    )


def main() -> None:
    folder = Path(sys.argv[1])
    with ProcessPoolExecutor() as pool:
        compare_ratings(folder, pool)
        for path in sorted(folder.glob("*.txt")):
            small = (grid for grid in sudoku.read(path) if grid.size <= 16)
            grids = [it.puzzle for it in sudoku.solve_many(small) if it.status == "unique"]
            if grids:
                steps, wrong, searched = map(sum, zip(*pool.map(examine, grids), strict=True))
                print(
                    f"{path.stem}: {len(grids)} puzzles, {steps} steps, {wrong} wrong;"
                    f" {len(grids) - searched} without search",
                    flush=True,
                )


if __name__ == "__main__":
    main()
