"""`convert`: a grid as text in one of the formats."""

import json
from typing import Literal

from knobel.errors import KnobelError, require
from knobel.messages import _, quoted
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.formats.writing import WRITERS
from knobel.sudoku.grid import Grid

Format = Literal["grid", "line", "csv", "solo", "svg", "json"]


def convert(grid: Grid, *, to: Format = "grid") -> str:
    """The grid as text that `parse` reads. `grid`, `json` and `svg` keep all that is known."""
    require(grid, Grid)
    if to == "json":
        return json.dumps(record_of(grid))
    if to == "svg":
        from knobel.sudoku.formats.svg import as_svg

        return as_svg([grid])
    if to not in WRITERS:
        cause = _("{text} is not a format. Choose grid, line, csv, solo, svg or json.")
        raise KnobelError(cause.format(text=quoted(to)))
    return WRITERS[to](grid)
