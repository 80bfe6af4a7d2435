"""Elektor's answer cells: five neighbours in a row, among the last to be filled."""

from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell
from knobel.sudoku.logic.explaining import LEVELS
from knobel.sudoku.position import Position
from knobel.sudoku.setting.quarry import Quarry

LENGTH = 5


def grey_cells(puzzle: Grid, quarry: Quarry) -> tuple[Cell, ...]:
    """The run whose first cell falls latest, or nothing if there is no run of blanks."""
    size = puzzle.size
    turns = {cell: turn for turn, cell in enumerate(_filling_order(puzzle, quarry))}
    runs = [
        row[left : left + LENGTH]
        for row in puzzle.shape.units[:size]
        for left in range(size - LENGTH + 1)
    ]
    best = max(runs, key=lambda run: sorted(turns.get(cell, -1) for cell in run))
    if min(turns.get(cell, -1) for cell in best) < 0:
        return ()
    return tuple(divmod(cell, size) for cell in best)


def _filling_order(puzzle: Grid, quarry: Quarry) -> list[int]:
    """As in `explain`. A puzzle without a rating gets a cell for free where it turns hard."""
    ceiling = puzzle.rating or LEVELS["medium"]
    position, order = Position.of(puzzle.shape, puzzle.values), []
    while 0 in position.values:
        if step := quarry.next_step(position, ceiling):
            step.apply(position)
            order += [cell for cell, _value in step.placements]
        else:
            free = (cell for cell, mask in enumerate(position.candidates) if mask)
            order.append(min(free, key=lambda cell: position.candidates[cell].bit_count()))
            position.place(order[-1], quarry.solution.values[order[-1]])
    return order
