"""One puzzle, from as many solutions as it takes."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.progress import Progress
from knobel.sudoku.generator.clue_removal import ClueRemover
from knobel.sudoku.generator.clue_tests import ClueTester
from knobel.sudoku.generator.full_grids import random_solution
from knobel.sudoku.generator.grey_cells import grey_cells
from knobel.sudoku.generator.options import GeneratorOptions
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import level_of, rate
from knobel.sudoku.search.solving import Prober

# A search gives up by count and not by the clock, so that a seed always has the same outcome.
# Trying a solution costs about the square of its cells.
_EFFORT = 20_000_000
_MAX_SOLUTIONS = 10_000
_MAX_PUZZLES_WITHOUT_GREY_CELLS = 300


class Made(NamedTuple):
    puzzle: Grid
    solution: Grid


def make(
    order: GeneratorOptions,
    seed: int,
    timeout: float | None,
    number: int,
    progress: Progress | None,
) -> Made:
    """Each number has its own random stream, so it does not matter where or when it is made."""
    rng, size = Random(f"{seed}/{number}"), order.shape.size
    blank = Grid(order.shape, order.symbols, bytes(size * size))
    prober = Prober(blank, timeout=timeout, progress=progress)
    for _puzzle_number in range(_MAX_PUZZLES_WITHOUT_GREY_CELLS):
        puzzle, quarry = _first_found(order, blank, prober, rng)
        grey = grey_cells(puzzle, quarry) if order.answer_cells else ()
        if grey or not order.answer_cells:
            title = f"{'Hexadoku' if size == 16 else 'Sudoku'} {number}"
            return Made(replace(puzzle, title=title, answer_cells=grey), quarry.solution)
    cause = _(
        "In none of {count} such puzzles do five neighbours fall late enough to be grey cells. "
        "Try another symmetry or size."
    )
    raise KnobelError(cause.format(count=_MAX_PUZZLES_WITHOUT_GREY_CELLS))


def _first_found(
    order: GeneratorOptions, blank: Grid, prober: Prober, rng: Random
) -> tuple[Grid, ClueTester]:
    limit = min(_MAX_SOLUTIONS, _EFFORT // blank.size**4)
    for _solution_number in range(limit):
        prober.check_time()
        quarry = ClueTester(replace(blank, values=random_solution(order.shape, rng)), prober)
        if puzzle := _puzzle(quarry, order, rng):
            return puzzle, quarry
    cause = _(
        "None of {count} random solutions gave such a puzzle. It is very rare at {size}x{size}, "
        "or does not exist. Try another size or symmetry, or ask for less."
    )
    raise KnobelError(cause.format(count=limit, size=blank.size))


def _puzzle(quarry: ClueTester, order: GeneratorOptions, rng: Random) -> Grid | None:
    digger = ClueRemover(quarry, order, rng)
    if not order.level and not order.technique:
        return quarry.puzzle(digger.any_minimal())
    if not (found := digger.to_order()):
        return None
    clues, path = found
    puzzle = quarry.puzzle(clues)
    # A path leaves out the easiest singles.
    if order.technique != order.advanced_technique:
        rated = rate(puzzle, progress=lambda _done: quarry.prober.check_time())
        if order.technique not in rated.techniques:
            return None
    rating = None if path.open_cells else path.rating
    return replace(puzzle, level=level_of(path.rating), rating=rating)
