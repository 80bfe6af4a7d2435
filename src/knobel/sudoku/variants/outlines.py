"""Variants made of several grids: those that overlap, and the cube."""

from collections.abc import Iterable, Sequence
from itertools import product

from knobel.sudoku.shape import Cell, Shape
from knobel.sudoku.variants import patterns
from knobel.sudoku.variants.variant import variant_of

Point = tuple[int, int, int]


def overlapping(grid: Shape, corners: Sequence[Cell]) -> Shape:
    """Copies of one grid with these top left corners. The cells go by rows."""
    units = [[grid.places[cell] for cell in unit] for unit in grid.units]
    placed = [unit for corner in corners for unit in patterns.moved(units, corner)]
    places = sorted({place for unit in placed for place in unit})
    cell_at = {place: cell for cell, place in enumerate(places)}
    return variant_of(grid.size, places, ([cell_at[place] for place in unit] for unit in placed))


def samurai(grid: Shape) -> Shape:
    """Four grids that each share one box with a corner of the fifth."""
    down, right = grid.size - grid.box_rows, grid.size - grid.box_columns
    return overlapping(grid, [*product((0, 2 * down), (0, 2 * right)), (down, right)])


def pinwheel(grid: Shape) -> Shape:
    """The Hexamurai of 2009: four grids side by side in a ring, and a fifth over their middle."""
    return overlapping(grid, _in_boxes(grid, [(0, 2), (2, 6), (3, 3), (4, 0), (6, 4)]))


def plus(grid: Shape) -> Shape:
    """The Hexamurai of 2011: four grids that each cover half of the fifth."""
    return overlapping(grid, _in_boxes(grid, [(0, 2), (2, 0), (2, 2), (2, 4), (4, 2)]))


def cube(grid: Shape) -> Shape:
    """Six grids that share the cells on their edges.

    The net has four faces in a row, and one above and one below the last of them.
    """
    faces = [_on_each_face(grid.size, *place) for place in grid.places]
    places_by_point: dict[Point, list[Cell]] = {}
    for place, point in sorted(entry for points in faces for entry in points.items()):
        places_by_point.setdefault(point, []).append(place)
    drawn = list(places_by_point.values())
    cell_at = {place: cell for cell, places in enumerate(drawn) for place in places}
    units = (
        [cell_at[place] for place in on_one_face]
        for unit in grid.units
        for on_one_face in zip(*(faces[cell] for cell in unit), strict=True)
    )
    also_at = [(cell, places[1:]) for cell, places in enumerate(drawn) if places[1:]]
    return variant_of(grid.size, [places[0] for places in drawn], units, also_at=also_at)


def _on_each_face(size: int, row: int, column: int) -> dict[Cell, Point]:
    """One cell of a grid on all six faces: its place in the net, and its point on the cube."""
    last = size - 1
    return {
        (size + row, column): (last, column, row),
        (size + row, size + column): (last - column, last, row),
        (size + row, 2 * size + column): (0, last - column, row),
        (size + row, 3 * size + column): (column, 0, row),
        (row, 3 * size + column): (column, last - row, 0),
        (2 * size + row, 3 * size + column): (column, row, last),
    }


def _in_boxes(grid: Shape, corners: Iterable[Cell]) -> list[Cell]:
    return [(down * grid.box_rows, right * grid.box_columns) for down, right in corners]
