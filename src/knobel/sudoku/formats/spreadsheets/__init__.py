"""Spreadsheets: one module for each kind of file, and `sheets` to search what they find.

Only the filled cells are kept, so a stray cell far from the grid costs nothing. calamine, which
reads all three kinds, was given up: it allocates the whole rectangle, turns error values into
empty cells and panics on impossible dates.
"""

from collections.abc import Iterable
from typing import NamedTuple

from knobel.errors import KnobelError
from knobel.messages import _

MAX_SHEET_CELLS = 5_000_000

# A row's filled cells by column, from 0. None is an error value or a formula without its result.
Cells = dict[int, str | None]


class Sheet(NamedTuple):
    name: str
    # Each with its number, from 1.
    rows: Iterable[tuple[int, Cells]]


def check_cell_count(count: int) -> None:
    if count > MAX_SHEET_CELLS:
        cause = _("The sheet spans more than the limit of {limit} cells.")
        raise KnobelError(cause.format(limit=MAX_SHEET_CELLS))
