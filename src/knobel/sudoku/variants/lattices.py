"""Each grid of a shape as rows that cross columns, for reasoning that needs both."""

from functools import lru_cache
from typing import NamedTuple

from knobel.sudoku.shape import Shape
from knobel.sudoku.variants import patterns


class Lattice(NamedTuple):
    # Numbers of units.
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    # Each cell's row and column in this grid.
    crossings: dict[int, tuple[int, int]]
    # The cells as a mask.
    area: int


@lru_cache(maxsize=32)
def lattices_of(shape: Shape) -> tuple[Lattice, ...]:
    numbers = {frozenset(unit): number for number, unit in enumerate(shape.units)}
    lattices = []
    for corner in shape.corners:
        places = patterns.moved(patterns.rows(shape.size), corner)
        rows = [[shape.cell_at[place] for place in row] for row in places]
        crossings = {
            cell: (row, column)
            for row, cells in enumerate(rows)
            for column, cell in enumerate(cells)
        }
        lattices.append(
            Lattice(
                tuple(numbers[frozenset(row)] for row in rows),
                tuple(numbers[frozenset(column)] for column in zip(*rows, strict=True)),
                crossings,
                sum(1 << cell for cell in crossings),
            )
        )
    return tuple(lattices)
