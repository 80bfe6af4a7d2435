"""Puzzles in photos, screenshots and PDFs. This module imports without the `pictures` extra."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from knobel.errors import KnobelError, Place
from knobel.messages import _
from knobel.pictures import require_extra
from knobel.sudoku.alphabets import Alphabet
from knobel.sudoku.formats.raw_grid import GridBuilder, RawGrid
from knobel.sudoku.grid import Grid
from knobel.sudoku.shape import Shape

if TYPE_CHECKING:
    from knobel.sudoku.vision.reading import Reading

# On an A4 page, this gives 24 pixels to a cell of 3 mm.
_LONGEST_SIDE = 2400


def picture_grids(
    chunks: Iterable[bytes], place: Place, symbols: Alphabet | None, shape: Shape | None
) -> Iterator[Grid | KnobelError]:
    for entry in picture_readings(chunks, place, symbols, shape):
        yield entry if isinstance(entry, KnobelError) else entry.grid


def picture_readings(
    chunks: Iterable[bytes], place: Place, symbols: Alphabet | None, shape: Shape | None
) -> Iterator["Reading | KnobelError"]:
    """Each grid with its picture, or its refusal. A fault of the whole file is raised."""
    require_extra()
    from knobel.pictures.loading import pages
    from knobel.sudoku.vision.reading import PageReader

    builder = GridBuilder(symbols, shape)

    def build(cells: list[str], where: Place, box_rows: int | None) -> Grid | KnobelError:
        return builder.build(RawGrid(cells, where, likely_box_rows=box_rows))

    reader, found = PageReader(build, symbols), False
    for page in pages(chunks, longest_side=_LONGEST_SIDE):
        for entry in reader.read(page.pixels, place._replace(page=page.number)):
            found = True
            yield entry
    if not found:
        raise KnobelError(
            _("No Sudoku was found in the picture. It must show a whole grid with its clues.")
        )
