"""A grid's geometry as tables. Cells are numbered by rows from 0."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from math import isqrt
from operator import itemgetter

from knobel.errors import KnobelError
from knobel.messages import _, quoted

MIN_SIZE = 4
MAX_SIZE = 36

Unit = tuple[int, ...]


@dataclass(frozen=True)
class Shape:
    """Get one from `shape_of`, which checks it and shares its tables."""

    box_rows: int
    box_columns: int

    @cached_property
    def size(self) -> int:
        return self.box_rows * self.box_columns

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """The rows, then the columns, then the boxes."""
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
        """For each cell, the others that share a unit with it."""
        seen: list[set[int]] = [set() for _cell in range(self.size**2)]
        for unit in self.units:
            for cell in unit:
                seen[cell].update(unit)
        return tuple(tuple(sorted(cells - {cell})) for cell, cells in enumerate(seen))

    @cached_property
    def units_of(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the numbers of its units."""
        numbers: list[list[int]] = [[] for _cell in range(self.size**2)]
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
        return tuple((unit, itemgetter(*unit)) for unit in self.units)

    def clashes(self, values: Sequence[object]) -> list[tuple[int, int]]:
        """The pairs of cells that hold the same value in a unit. A blank is falsy."""
        pairs: set[tuple[int, int]] = set()
        for unit, pick in self._pickers:
            held = list(filter(None, pick(values)))
            if len(set(held)) < len(held):
                filled = [cell for cell in unit if values[cell]]
                pairs.update(it for it in combinations(filled, 2) if values[it[0]] == values[it[1]])
        return sorted(pairs)

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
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
