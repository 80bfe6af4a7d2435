"""The clues that a puzzle could do without."""

from collections.abc import Iterator
from dataclasses import replace

from knobel.progress import Progress
from knobel.sudoku.grid import Grid
from knobel.sudoku.search.solving import Prober


def spare_clues(puzzle: Grid, *, progress: Progress | None = None) -> Iterator[int]:
    """The cells of which any one could be emptied. The puzzle has exactly one solution."""
    prober = Prober(puzzle, progress=progress)
    for cell, value in enumerate(puzzle.values):
        if value:
            others = without_clue(puzzle, cell).values
            if not prober.probe(others, 1, excluded=[(cell, value)]).solutions:
                yield cell


def without_clue(puzzle: Grid, cell: int) -> Grid:
    values = bytes(0 if it == cell else value for it, value in enumerate(puzzle.values))
    return replace(puzzle, values=values, level=None, rating=None)
