"""Elektor's answer cells: five neighbours in a row, among the last to be filled."""

from math import inf

from knobel.sudoku.generator.clue_tests import ClueTester
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell
from knobel.sudoku.logic.explaining import LEVELS
from knobel.sudoku.position import Position

_LENGTH = 5
# In a larger grid, the whole path of an extreme puzzle can take minutes.
_MAX_SIZE_FOR_EXTREME_STEPS = 12


def grey_cells(puzzle: Grid, quarry: ClueTester) -> tuple[Cell, ...]:
    """The run that starts to fall latest, provided that it falls in the last third."""
    size, order = puzzle.size, _filling_order(puzzle, quarry)
    turns = {cell: turn for turn, cell in enumerate(order)}
    first_turn, run = max(
        (min(turns.get(cell, -1) for cell in run), run)
        for row in puzzle.shape.units[:size]
        for run in (row[left : left + _LENGTH] for left in range(size - _LENGTH + 1))
    )
    return tuple(divmod(cell, size) for cell in run) if 3 * first_turn >= 2 * len(order) else ()


def _filling_order(puzzle: Grid, quarry: ClueTester) -> list[int]:
    """As in `explain`, but a large, unrated puzzle turns to search as soon as it is beyond hard."""
    affordable = inf if puzzle.size <= _MAX_SIZE_FOR_EXTREME_STEPS else LEVELS["hard"]
    position, order = Position.of(puzzle.shape, puzzle.values), []
    while 0 in position.values:
        if step := quarry.next_step(position, puzzle.rating or affordable):
            step.apply(position)
            order += [cell for cell, _value in step.placements]
        else:
            free = (cell for cell, mask in enumerate(position.candidates) if mask)
            order.append(min(free, key=lambda cell: position.candidates[cell].bit_count()))
            position.place(order[-1], quarry.solution.values[order[-1]])
    return order
