"""Makes 50 Hexadokus a level, on all cores, and has the SAT engine and `rate` confirm them."""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor

from knobel import sudoku
from knobel.sudoku.logic.explaining import LEVELS, Reasoner, level_of
from knobel.sudoku.search.solving import Prober

COUNT = 50


def confirm(puzzle: sudoku.Grid) -> tuple[bool, bool]:
    """Is the solution unique, and is the puzzle rated as labelled?"""
    is_unique = sudoku.solve(puzzle, engine="sat").status == "unique"
    if puzzle.level == "extreme":
        # `rate` follows this path for many more seconds, but cannot go back to a lower level.
        path = Reasoner(puzzle, Prober(puzzle)).path()
        return is_unique, any(level_of(step.rating) == "extreme" for step in path)
    rated = sudoku.rate(puzzle)
    return is_unique, (rated.level, rated.rating) == (puzzle.level, puzzle.rating)


def main() -> None:
    faults = 0
    with ProcessPoolExecutor() as pool:
        for level in LEVELS:
            puzzles = list(sudoku.generate(level=level, count=COUNT, seed=1, executor=pool))
            unique, rated = map(sum, zip(*pool.map(confirm, puzzles), strict=True))
            at_level = sum(puzzle.level == level for puzzle in puzzles)
            faults += 3 * COUNT - unique - rated - at_level
            clues = statistics.mean(256 - puzzle.values.count(0) for puzzle in puzzles)
            ratings = sorted(puzzle.rating for puzzle in puzzles if puzzle.rating) or [None]
            print(
                f"{level}: {at_level} labelled so, {unique} unique, {rated} rated as labelled; "
                f"{clues:.0f} clues, ratings {ratings[0]} to {ratings[-1]}",
                flush=True,
            )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
