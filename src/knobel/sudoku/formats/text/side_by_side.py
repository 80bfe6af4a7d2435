"""Grids that share their rows with other grids, or with a table's notes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from knobel.sudoku.formats.text.rows import MAX_ROW_CELLS, Kind, Row, is_cell, table_row
from knobel.sudoku.formats.text.square_fit import Square, fit_square
from knobel.sudoku.shape import MIN_SIZE

# A grid with a spacer between all its boxes, labels, and an empty column or two.
_MAX_PARTS = 10
_MAX_BANDS = 8


class Panels(NamedTuple):
    """From left to right, each grid, or the rows of what is as large as one but does not fit."""

    found: list[Square | list[Row]]
    # How many of the offered rows they use up.
    length: int
    # Symbols stand beside the grids, and were left out.
    has_leftovers: bool = False


def find_panels(rows: list[Row], start: int, *, open_ended: bool) -> Panels | None:
    """`rows[start]` is the first that was taken for a row of cells."""
    if not rows[start].tabular:
        return _in_text(rows, start)
    top = start
    for belongs in (_has_cells, lambda row: row.kind is Kind.BLANKS):
        while top and _is_alike(rows[top - 1], rows[start]) and belongs(rows[top - 1]):
            top -= 1
    for end in _band_ends(rows, start):
        panels = _in_table(rows[top:end], open_ended=open_ended)
        if panels:
            return panels._replace(length=top + panels.length)
    return None


def _in_text(rows: list[Row], start: int) -> Panels | None:
    width, solid, end = len(rows[start].cells), [], start
    for row in rows[start:]:
        if row.kind is Kind.CELLS and len(row.cells) == width:
            solid.append(row)
        elif row.kind in (Kind.CELLS, Kind.PROSE) or (not row.text and _divides(solid, width)):
            break
        end += 1
    size = len(solid)
    if not _divides(solid, width) or width == size:
        return None
    squares = [
        fit_square([replace(row, cells=row.cells[left : left + size], groups=0) for row in solid])
        for left in range(0, width, size)
    ]
    found: list[Square | list[Row]] = [it for it in squares if it and it.is_convincing]
    return Panels(found, end) if len(found) == len(squares) else None


def _divides(rows: list[Row], width: int) -> bool:
    """Four rows are not enough: they may be one band of a Hexadoku."""
    return len(rows) > MIN_SIZE and width % len(rows) == 0


def _is_alike(row: Row, model: Row) -> bool:
    return row.tabular and len(row.cells) == len(model.cells)


def _has_cells(row: Row) -> bool:
    return any(map(is_cell, row.cells))


def _band_ends(rows: list[Row], start: int) -> list[int]:
    """The places where the grids may end, with the rows without cells that follow them."""
    ends, end = [], start
    count = len(list(takewhile(lambda row: _is_alike(row, rows[start]), rows[start:])))
    for has_cells, group in groupby(rows[start : start + count], _has_cells):
        end += len(list(group))
        if not has_cells or end == start + count:
            ends.append(end)
        if end - start > MAX_ROW_CELLS + _MAX_BANDS:
            break
    # A row of another width may be the last of these grids.
    if start + count < len(rows) and rows[start + count].kind is Kind.CELLS and end in ends:
        ends.remove(end)
    return ends[:_MAX_BANDS]


def _in_table(rows: list[Row], *, open_ended: bool) -> Panels | None:
    parts = list(_parts(rows))
    width = len(rows[0].cells)
    # Each part, or run of parts, may use the empty columns up to its neighbours.
    lefts = [0, *(part.stop for part in parts)]
    rights = [*(part.start for part in parts[1:]), width]
    found: list[Square | list[Row]] = []
    has_leftovers, first = False, 0
    while first < len(parts):
        for last in reversed(range(first, min(first + _MAX_PARTS, len(parts)))):
            cut = _cut(
                rows, range(parts[first].start, parts[last].stop), lefts[first], rights[last]
            )
            square = _only_square(cut, open_ended=open_ended)
            if square:
                found.append(square)
                break
        else:
            if len(parts[first]) >= MIN_SIZE and sum(map(_has_cells, cut)) >= MIN_SIZE:
                found.append(cut)
            else:
                has_leftovers = True
        first = last + 1
    if not any(isinstance(panel, Square) for panel in found):
        return None
    return Panels(found, len(rows), has_leftovers)


def _parts(rows: list[Row]) -> Iterator[range]:
    """The runs of columns that hold cells, as opposed to words or nothing."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if is_cell(cell)})
    for _offset, run in groupby(enumerate(used), lambda pair: pair[1] - pair[0]):
        columns = [column for _position, column in run]
        yield range(columns[0], columns[-1] + 1)


def _cut(rows: list[Row], columns: range, left: int, right: int) -> list[Row]:
    """The rows within `columns`, widened to the left and right by those that are quite empty."""
    start, stop = columns.start, columns.stop
    while start > left and not any(row.cells[start - 1] for row in rows):
        start -= 1
    while stop < right and not any(row.cells[stop] for row in rows):
        stop += 1
    return [table_row(row.line, row.cells[start:stop]) for row in rows]


def _only_square(rows: list[Row], *, open_ended: bool) -> Square | None:
    solid = [index for index, row in enumerate(rows) if row.kind is Kind.CELLS]
    if not solid:
        return None
    top = solid[0]
    while top and rows[top - 1].kind is Kind.BLANKS:
        top -= 1
    square = fit_square(rows[top:], open_ended=open_ended)
    if not (square and top + square.length > solid[-1] and square.is_convincing):
        return None
    edges = square.cells[:: square.size], square.cells[square.size - 1 :: square.size]
    return replace(square, padded=square.padded or not all(map(any, edges)))
