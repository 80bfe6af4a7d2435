"""A player's grid from any file, for `verify`."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from knobel.errors import KnobelError, Place
from knobel.messages import _
from knobel.pictures import is_picture
from knobel.progress import Progress
from knobel.sudoku.formats.reading import read_entries
from knobel.sudoku.grid import Grid
from knobel.sudoku.play.game import Game
from knobel.sudoku.save_signature import is_saved_game

_NOWHERE = Place()


def read_filled(
    content: bytes, puzzle: Grid, *, place: Place = _NOWHERE, progress: Progress | None = None
) -> Grid | Game:
    """The one grid or saved game in a file's content, read with the puzzle's symbols and boxes."""
    if is_picture(content):
        entries = _as_pictured(content, puzzle, place)
    elif is_saved_game(content):
        return Game.from_json(content, progress=progress)
    else:
        stream = io.BytesIO(content)
        stream.name = place.file
        entries = read_entries(stream, symbols=puzzle.symbols, box=puzzle.shape.box)
    first, *others = islice(entries, 2)
    if isinstance(first, KnobelError):
        raise first
    if others:
        raise KnobelError(_("The file holds several grids. Only one can be checked at a time."))
    return first


def _as_pictured(content: bytes, puzzle: Grid, place: Place) -> Iterator[Grid | KnobelError]:
    """The reader of pictures mends what leaves no solution. Here that would hide a wrong entry."""
    from knobel.sudoku.formats.pictures import picture_readings

    for entry in picture_readings([content], place, puzzle.symbols, puzzle.shape):
        if isinstance(entry, KnobelError):
            yield entry
            continue
        values = bytearray(entry.grid.values)
        for (row, column), seen in entry.changed:
            values[entry.grid.shape.cell_at[row, column]] = puzzle.value_of(seen) if seen else 0
        note = _("The entries were read from a picture, where handwriting is often misread.")
        yield replace(entry.grid, values=bytes(values), entries=(), assumptions=(note,))
