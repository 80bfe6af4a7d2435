"""One puzzle, from as many solutions as it takes."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from knobel.batches import Progress
from knobel.errors import KnobelError
from knobel.messages import _
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import level_of, rate
from knobel.sudoku.search.solving import Prober
from knobel.sudoku.setting.digging import Digger
from knobel.sudoku.setting.grey_cells import grey_cells
from knobel.sudoku.setting.order import Order
from knobel.sudoku.setting.quarry import Quarry
from knobel.sudoku.setting.singles import BOX
from knobel.sudoku.setting.solutions import random_solution

_ATTEMPTS = 1000


class Made(NamedTuple):
    puzzle: Grid
    solution: Grid


def make(
    order: Order, seed: int, timeout: float | None, number: int, progress: Progress | None
) -> Made:
    """Each number has its own random stream, so it does not matter where or when it is made."""
    rng = Random(f"{seed}/{number}")
    blank = Grid(order.shape, order.symbols, bytes(order.shape.size**2))
    prober = Prober(blank, timeout=timeout, progress=progress)
    for _attempt in range(min(10_000, 30_000_000 // order.shape.size**4)):
        prober.check_time()
        solution = replace(blank, values=random_solution(order.shape, rng))
        quarry = Quarry(solution, prober)
        if not (puzzle := _puzzle(quarry, order, rng)):
            continue
        grey = grey_cells(puzzle, quarry) if order.answer_cells else ()
        if grey or not order.answer_cells:
            title = f"{'Hexadoku' if puzzle.size == 16 else 'Sudoku'} {number}"
            return Made(replace(puzzle, title=title, answer_cells=grey), solution)
    raise KnobelError(_("No such puzzle turned up."))


def _puzzle(quarry: Quarry, order: Order, rng: Random) -> Grid | None:
    digger = Digger(quarry, order, rng)
    if not order.level and not order.technique:
        return quarry.puzzle(digger.any_minimal())
    if not (found := digger.to_order()):
        return None
    clues, path = found
    puzzle, rating = quarry.puzzle(clues), path.rating
    # A path does not tell the easiest singles apart. That rarely matters, but then `rate` does.
    needs_only_boxes = quarry.singles.filled(clues, (BOX,)) == quarry.singles.everything
    if needs_only_boxes or order.technique != order.advanced_technique:
        rated = rate(puzzle, progress=lambda _done: quarry.prober.check_time())
        if order.technique not in (None, *rated.techniques):
            return None
        rating = rated.rating
    return replace(puzzle, level=level_of(rating), rating=None if path.open_cells else rating)
