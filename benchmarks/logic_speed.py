"""Hints along whole games, and `rate` beside pencilmark. Give it the path of a set of Hexadokus.

It needs the `benchmark` extra. Run it on an idle machine.
"""

import statistics
import sys
from dataclasses import replace
from time import perf_counter

import pencilmark

from knobel import sudoku

# The peer takes about a second a puzzle, so it gets a sample.
EVERY_NTH = 6


def hint_times(puzzle: sudoku.Grid) -> list[float]:
    game, times = sudoku.Game(puzzle, auto="off"), []
    while not game.solved:
        start = perf_counter()
        step = game.hint().step
        assert step
        assert step.text
        times.append(perf_counter() - start)
        game.apply(step)
    return times


def main() -> None:
    puzzles = list(sudoku.read(sys.argv[1]))
    # The peer takes 0 for a blank.
    sample = [replace(grid, symbols=tuple("123456789ABCDEFG")) for grid in puzzles[::EVERY_NTH]]
    start = perf_counter()
    for grid in sample:
        sudoku.rate(grid)
    middle = perf_counter()
    for grid in sample:
        pencilmark.rate(sudoku.convert(grid, to="line"))
    ours, theirs = middle - start, perf_counter() - middle
    print(f"rate: {ours / len(sample) * 1000:.0f} ms, {ours / theirs:.3f} of pencilmark's time")

    times = [seconds * 1000 for puzzle in puzzles for seconds in hint_times(puzzle)]
    percentile = statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} hints: 95% within {percentile:.1f} ms, the slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
