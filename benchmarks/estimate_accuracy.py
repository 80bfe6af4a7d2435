"""Estimates beside the known numbers of empty grids, and how often their errors cover the truth."""

import argparse
import os
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal

from knobel import sudoku

# The boxes, the published number, and the seconds allowed. The last is itself an estimate.
EMPTY_GRIDS = [
    ((3, 3), Decimal("6.6709e21"), 10),
    ((2, 5), Decimal("1.9038e30"), 10),
    ((3, 4), Decimal("8.1171e46"), 10),
    ((4, 4), Decimal("5.9584e98"), 60),
]
COVERAGE_RUNS = 100


def empty_grid(box: tuple[int, int]) -> sudoku.Grid:
    size = box[0] * box[1]
    return sudoku.parse("\n".join([" ".join("." * size)] * size), box=box, symbols=f"1-{size}")


def counted_puzzle(rng: random.Random) -> tuple[sudoku.Grid, int]:
    """A 9x9 with too many solutions for `estimate` to count them, but few enough for `count`."""
    while True:
        puzzle = next(sudoku.generate(size=9, minimal=True, seed=rng.getrandbits(32)))
        dropped = rng.sample([cell for cell, value in enumerate(puzzle.values) if value], 5)
        values = bytes(0 if cell in dropped else it for cell, it in enumerate(puzzle.values))
        counted = sudoku.count(grid := replace(puzzle, values=values))
        if counted.complete and counted.count > 1000:
            return grid, counted.count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    rng = random.Random(parser.parse_args().seed)
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        for box, known, seconds in EMPTY_GRIDS:
            seed = rng.getrandbits(32)
            found = sudoku.estimate(empty_grid(box), seconds=seconds, seed=seed, executor=cores)
            print(
                f"boxes {box}, {seconds} s: {found} +- {found.relative_error:.1%} from "
                f"{found.samples} samples; {found.value / known - 1:+.1%} beside {known}"
            )
        covered = 0
        for _run in range(COVERAGE_RUNS):
            grid, exact = counted_puzzle(rng)
            found = sudoku.estimate(grid, samples=4096, seed=rng.getrandbits(32), executor=cores)
            covered += abs(exact / float(found.value) - 1) <= 2 * found.relative_error
        print(f"within two standard errors of the count: {covered} of {COVERAGE_RUNS}")


if __name__ == "__main__":
    main()
