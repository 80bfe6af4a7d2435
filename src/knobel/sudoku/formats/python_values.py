"""A grid that a program hands over as lists or as a numpy array."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import TypeGuard

from knobel.errors import KnobelError, Place
from knobel.messages import _
from knobel.sudoku.formats.raw_grid import RawGrid
from knobel.sudoku.formats.records import flat_draft, matrix_draft


def as_list(value: object) -> list[object]:
    """numpy is not imported, since that takes long."""
    items = value.tolist() if hasattr(value, "tolist") else value
    if not _is_sequence(items):
        cause = _("A puzzle must be text, a list of rows or an array, not {given}.")
        raise KnobelError(cause.format(given=type(value).__name__))
    return [item.tolist() if hasattr(item, "tolist") else item for item in items]


def list_draft(items: list[object]) -> RawGrid:
    """Rows of cells, or all cells in one list. Numbers count the symbols from 1, and 0 is blank."""
    if any(map(_is_sequence, items)):
        rows = [[_blank_as_none(cell) for cell in as_list(row)] for row in items]
        cells = [cell for row in rows for cell in row]
        draft = matrix_draft(rows, Place())
    else:
        cells = [_blank_as_none(cell) for cell in items]
        draft = flat_draft(cells, Place())
    # Beside None, a 0 may be a symbol, which the usual rules decide.
    is_mixed = None in cells and "0" in draft.cells
    draft.numbered = not is_mixed and all(cell is None or isinstance(cell, Real) for cell in cells)
    return draft


def _is_sequence(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def _blank_as_none(cell: object) -> object:
    return None if isinstance(cell, float) and math.isnan(cell) else cell
