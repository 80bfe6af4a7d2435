"""The places of the usual units in one grid, whose top left corner is row 0 and column 0."""

from collections.abc import Iterable

from knobel.sudoku.shape import Cell

Pattern = list[list[Cell]]


def rows(size: int) -> Pattern:
    return [[(row, column) for column in range(size)] for row in range(size)]


def columns(size: int) -> Pattern:
    return [[(row, column) for row in range(size)] for column in range(size)]


def boxes(height: int, width: int) -> Pattern:
    size = height * width
    return rectangles(height, width, range(0, size, height), range(0, size, width))


def windows(height: int, width: int) -> Pattern:
    """Windoku's extra boxes, with one line around each."""
    size = height * width
    tops, lefts = range(1, size - height, height + 1), range(1, size - width, width + 1)
    return rectangles(height, width, tops, lefts)


def disjoint_groups(height: int, width: int) -> Pattern:
    """The cells that have the same position in their boxes."""
    return [list(group) for group in zip(*boxes(height, width), strict=True)]


def falling_diagonal(size: int) -> Pattern:
    return [[(step, step) for step in range(size)]]


def rising_diagonal(size: int) -> Pattern:
    return [[(step, size - 1 - step) for step in range(size)]]


def rectangles(height: int, width: int, tops: Iterable[int], lefts: range) -> Pattern:
    return [
        [(top + row, left + column) for row in range(height) for column in range(width)]
        for top in tops
        for left in lefts
    ]


def moved(pattern: Pattern, corner: Cell) -> Pattern:
    top, left = corner
    return [[(top + row, left + column) for row, column in unit] for unit in pattern]
