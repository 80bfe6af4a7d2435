"""A grid's geometry as tables. A plain grid's cells are numbered by rows from 0."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from math import isqrt
from operator import itemgetter
from typing import ClassVar, Literal, NamedTuple

from knobel.errors import KnobelError
from knobel.messages import _, quoted

MIN_SIZE = 4
MAX_SIZE = 36

Unit = tuple[int, ...]
# A place on the canvas: row and column, from 0.
Cell = tuple[int, int]
UnitKind = Literal[
    "row", "column", "box", "region", "falling-diagonal", "rising-diagonal", "disjoint", "extra"
]


class UnitRole(NamedTuple):
    """What a unit is to a player. `grid` indexes `Shape.corners`; `number` counts within both."""

    kind: UnitKind
    grid: int | None
    number: int


@dataclass(frozen=True)
class Shape:
    """A plain grid, and the base of `Variant`. Get one from `shape_of`, which shares its tables.

    Code that uses only the tables works for every variant. Code that needs exactly rows, columns
    and boxes checks `is_plain`.
    """

    box_rows: int
    box_columns: int

    is_plain: ClassVar[bool] = True

    @cached_property
    def size(self) -> int:
        """The number of symbols."""
        return self.box_rows * self.box_columns

    @cached_property
    def box(self) -> tuple[int, int] | None:
        """The rows and columns of a box, or None if there are no boxes."""
        return (self.box_rows, self.box_columns) if self.box_rows else None

    @cached_property
    def places(self) -> tuple[Cell, ...]:
        """For each cell, where it is on the canvas."""
        return tuple(divmod(cell, self.size) for cell in range(self.size**2))

    @cached_property
    def cell_count(self) -> int:
        return len(self.places)

    @cached_property
    def cell_at(self) -> Mapping[Cell, int]:
        """The cell drawn at each place. A cell on a cube's edge is drawn at several."""
        return {place: cell for cell, place in enumerate(self.places)}

    @cached_property
    def canvas(self) -> tuple[int, int]:
        """How many rows and columns it takes to draw all cells."""
        rows, columns = zip(*self.cell_at, strict=True)
        return max(rows) + 1, max(columns) + 1

    @cached_property
    def corners(self) -> tuple[Cell, ...]:
        """The top left corner of each grid, in reading order."""
        return ((0, 0),)

    @cached_property
    def roles(self) -> tuple[UnitRole, ...]:
        """One for each of `units`."""
        kinds: tuple[UnitKind, ...] = ("row", "column", "box")
        return tuple(UnitRole(kind, 0, number) for kind in kinds for number in range(self.size))

    @cached_property
    def blocks(self) -> tuple[int, ...]:
        """The numbers of the units that a player sees as an area: boxes and other regions."""
        areas = ("box", "region", "extra")
        return tuple(unit for unit, role in enumerate(self.roles) if role.kind in areas)

    @cached_property
    def lines(self) -> tuple[int, ...]:
        """The numbers of all other units."""
        return tuple(sorted(set(range(len(self.units))).difference(self.blocks)))

    @cached_property
    def widest_crossing(self) -> int:
        """The most cells that two units can have in common."""
        return max(self.box_rows, self.box_columns) if self.is_plain else self.size

    @cached_property
    def short_units(self) -> tuple[Unit, ...]:
        """Groups of different values that need not hold them all, such as a knight's move."""
        return ()

    @cached_property
    def forbidden(self) -> tuple[tuple[int, int], ...]:
        """The pairs of a cell and a value that the rules exclude, such as 2 in an odd cell."""
        return ()

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The groups that hold each value exactly once. Here: rows, then columns, then boxes."""
        size, cells = self.size, range(self.size**2)
        rows = [tuple(cells[row * size : (row + 1) * size]) for row in range(size)]
        columns = [tuple(cells[column::size]) for column in range(size)]
        boxes = [
            tuple(
                cell
                for row in rows[top : top + self.box_rows]
                for cell in row[left : left + self.box_columns]
            )
            for top in range(0, size, self.box_rows)
            for left in range(0, size, self.box_columns)
        ]
        return (*rows, *columns, *boxes)

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the others that must differ from it."""
        seen: list[set[int]] = [set() for _cell in range(self.cell_count)]
        for unit in self.units + self.short_units:
            for cell in unit:
                seen[cell].update(unit)
        return tuple(tuple(sorted(cells - {cell})) for cell, cells in enumerate(seen))

    @cached_property
    def units_of(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the numbers of its units."""
        numbers: list[list[int]] = [[] for _cell in range(self.cell_count)]
        for number, unit in enumerate(self.units):
            for cell in unit:
                numbers[cell].append(number)
        return tuple(map(tuple, numbers))

    @cached_property
    def unit_masks(self) -> tuple[int, ...]:
        return tuple(sum(1 << cell for cell in unit) for unit in self.units)

    @cached_property
    def peer_masks(self) -> tuple[int, ...]:
        return tuple(sum(1 << cell for cell in peers) for peers in self.peers)

    @cached_property
    def _pickers(self) -> tuple[tuple[Unit, Callable[[Sequence[object]], Sequence[object]]], ...]:
        return tuple((unit, itemgetter(*unit)) for unit in self.units + self.short_units)

    def clashes(self, values: Sequence[object]) -> list[tuple[int, int]]:
        """The pairs of cells that hold the same value but must differ. A blank is falsy."""
        pairs: set[tuple[int, int]] = set()
        for unit, pick in self._pickers:
            held = list(filter(None, pick(values)))
            if len(set(held)) < len(held):
                filled = [cell for cell in unit if values[cell]]
                pairs.update(it for it in combinations(filled, 2) if values[it[0]] == values[it[1]])
        return sorted(pairs)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return shape_of, (self.box_rows, self.box_columns)

    def __str__(self) -> str:
        return f"{self.box_rows}x{self.box_columns}"


@cache
def shape_of(box_rows: int, box_columns: int) -> Shape:
    if min(box_rows, box_columns) < 2:
        raise KnobelError(_("A box has at least two rows and two columns."))
    if box_rows * box_columns > MAX_SIZE:
        raise grid_too_large()
    return Shape(box_rows, box_columns)


@cache
def shapes_of_size(size: int) -> tuple[Shape, ...]:
    """The usual shape first: boxes as square as can be, and wider than tall."""
    if size > MAX_SIZE:
        return ()
    heights = [rows for rows in range(2, size) if size % rows == 0]
    heights.sort(key=lambda rows: (abs(rows - size // rows), rows))
    return tuple(shape_of(rows, size // rows) for rows in heights)


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise grid_too_large()
    if not shapes_of_size(size):
        cause = _("A grid of {size}x{size} cells cannot be divided into boxes.")
        raise KnobelError(cause.format(size=size))


def check_boxes_fit(shape: Shape, size: int) -> None:
    if shape.size != size:
        cause = _("Boxes of {box} do not fit this grid of {size}x{size} cells.")
        raise KnobelError(cause.format(box=shape, size=size))


def size_for_cells(count: int) -> int | None:
    """The size of the grid that has so many cells, if there is one."""
    size = isqrt(count)
    return size if size * size == count and shapes_of_size(size) else None


def parse_box(box: str | Sequence[int]) -> Shape:
    """Read `2x3` or `(2, 3)`: rows by columns."""
    text = box if isinstance(box, str) else "x".join(map(str, box))
    match = re.fullmatch(r"\s*(\d{1,4})\s*[xX*\u00d7]\s*(\d{1,4})\s*", text)
    if not match:
        cause = _("{text} is not a box shape. Write rows by columns, such as 2x3.")
        raise KnobelError(cause.format(text=quoted(text)))
    return shape_of(int(match[1]), int(match[2]))


def grid_too_large() -> KnobelError:
    cause = _("The grid is larger than the limit of {size}x{size}.")
    return KnobelError(cause.format(size=MAX_SIZE))
