"""Why a position cannot be completed, where that shows at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from knobel.messages import _
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell, unit_name
from knobel.sudoku.position import Position


@dataclass(frozen=True, slots=True, kw_only=True)
class DeadEnd:
    """`cells` are the two that clash, the one with no candidate, or the unit with no place."""

    kind: Literal["clash", "no-candidate", "no-place"]
    cells: tuple[Cell, ...]
    symbol: str | None
    text: str


def clash_text(grid: Grid, first: Cell, second: Cell, symbol: str | None) -> str:
    return _("{first} and {second} both hold {symbol}.").format(
        first=grid.cell_name(first), second=grid.cell_name(second), symbol=symbol
    )


def dead_ends(position: Position, puzzle: Grid) -> Iterator[DeadEnd]:
    shape, size = position.shape, puzzle.size
    for pair in shape.clashes(position.values) if position.has_clash() else ():
        first, second = (divmod(cell, size) for cell in pair)
        symbol = puzzle.symbols[position.values[pair[0]] - 1]
        text = clash_text(puzzle, first, second, symbol)
        yield DeadEnd(kind="clash", cells=(first, second), symbol=symbol, text=text)
    for number in position.cells_without_candidates():
        cell = divmod(number, size)
        text = _("No symbol fits {cell}.").format(cell=puzzle.cell_name(cell))
        yield DeadEnd(kind="no-candidate", cells=(cell,), symbol=None, text=text)
    for value, symbol in enumerate(puzzle.symbols, 1):
        for unit in position.units_without_room(value):
            text = _("{symbol} has no place in {unit}.").format(
                symbol=symbol, unit=unit_name(shape, unit, puzzle.symbols)
            )
            cells = tuple(divmod(cell, size) for cell in shape.units[unit])
            yield DeadEnd(kind="no-place", cells=cells, symbol=symbol, text=text)
