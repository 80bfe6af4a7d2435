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
    """`cells` are those that clash, the one with no candidate, or the unit with no place."""

    kind: Literal["clash", "no-candidate", "no-place"]
    cells: tuple[Cell, ...]
    symbol: str | None
    text: str


def clash_text(grid: Grid, first: Cell, second: Cell, symbol: str | None) -> str:
    return _("{first} and {second} both hold {symbol}.").format(
        first=grid.cell_name(first), second=grid.cell_name(second), symbol=symbol
    )


def forbidden_text(grid: Grid, cell: Cell, symbol: str | None) -> str:
    wording = _("The rules do not allow {symbol} in {cell}.")
    return wording.format(symbol=symbol, cell=grid.cell_name(cell))


def dead_ends(position: Position, puzzle: Grid) -> Iterator[DeadEnd]:
    shape, places = position.shape, position.shape.places
    for pair in shape.clashes(position.values) if position.has_clash() else ():
        first, second = (places[cell] for cell in pair)
        symbol = puzzle.symbols[position.values[pair[0]] - 1]
        text = clash_text(puzzle, first, second, symbol)
        yield DeadEnd(kind="clash", cells=(first, second), symbol=symbol, text=text)
    for number, value in shape.forbidden:
        if position.values[number] == value:
            cell, symbol = places[number], puzzle.symbols[value - 1]
            text = forbidden_text(puzzle, cell, symbol)
            yield DeadEnd(kind="clash", cells=(cell,), symbol=symbol, text=text)
    for number in position.cells_without_candidates():
        cell = places[number]
        text = _("No symbol fits {cell}.").format(cell=puzzle.cell_name(cell))
        yield DeadEnd(kind="no-candidate", cells=(cell,), symbol=None, text=text)
    for value, symbol in enumerate(puzzle.symbols, 1):
        for unit in position.units_without_room(value):
            text = _("{symbol} has no place in {unit}.").format(
                symbol=symbol, unit=unit_name(shape, unit, puzzle.axis)
            )
            cells = tuple(places[cell] for cell in shape.units[unit])
            yield DeadEnd(kind="no-place", cells=cells, symbol=symbol, text=text)
