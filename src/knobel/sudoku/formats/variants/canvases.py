"""Overlapping grids as people type them: rows of cells, with blank space where there is none."""

import re
from collections.abc import Generator, Iterable, Iterator
from functools import cache
from itertools import chain, groupby, islice

from knobel.errors import KnobelError, Place
from knobel.files.sources import TextLine
from knobel.messages import _
from knobel.sudoku.alphabets import numbers_from_one, parse_alphabet
from knobel.sudoku.formats.raw_grid import RawGrid, add_setting, comment_setting
from knobel.sudoku.labels import Cell, parse_cells
from knobel.sudoku.shape import MAX_SIZE, MIN_SIZE, Shape, parse_box, shape_of, shapes_of_size
from knobel.sudoku.variants import outlines
from knobel.sudoku.variants.variant import MAX_CANVAS

Canvas = dict[Cell, str]

_MAX_LINE = 8 * MAX_CANVAS
_MAX_COMMENTS = 10_000
_TITLE = re.compile(r"[a-z]{3} [A-Za-z]{3}|^[A-Z][a-z]{3}")
_ROW = re.compile(r"[0-9A-Za-z.*_|+ -]+")
_FRAME = re.compile(r"[ |+-]*")
# One character a cell, or words between spaces.
_CELLS = (re.compile(r"[^\s|]"), re.compile(r"[^\s|]+"))
# A canvas with more wrong places than this share is taken for something else.
_MAX_DAMAGE = 0.04
_SMALLEST_SAMURAI = 6


def with_canvases(
    lines: Iterable[TextLine], place: Place
) -> Iterator[TextLine | RawGrid | KnobelError]:
    """The lines again, with each canvas and its comments replaced by what it holds."""
    comments: list[TextLine] = []
    for kind, run in groupby(lines, _kind):
        comments = yield from _replaced(kind, run, comments, place)
    yield from comments


def _replaced(
    kind: str, run: Iterator[TextLine], comments: list[TextLine], place: Place
) -> Generator[TextLine | RawGrid | KnobelError, None, list[TextLine]]:
    """Returns the comments that wait for their rows."""
    block = list(islice(run, _MAX_COMMENTS if kind == "comment" else 2 * MAX_CANVAS))
    if kind == "comment" and len(block) < _MAX_COMMENTS:
        return block
    try:
        entry = _draft(comments, block, place) if kind == "rows" else None
    except KnobelError as error:
        yield from chain([error.at(place.on_line(block[0].number))], run)
    else:
        yield from chain([entry] if entry else comments + block, run)
    return []


def looks_like_a_canvas(head: bytes) -> bool:
    """A quick test of a file's start: are there rows that are indented unlike their neighbours?"""
    rows = [line for line in head.split(b"\n", 4 * MAX_CANVAS)[:-1] if b"#" not in line]
    indents = [len(row) - len(row.lstrip(b" |")) for row in rows if len(row.strip()) >= MIN_SIZE]
    return b"# grids:" in head or (len(indents) > 9 and max(indents) - min(indents) > 2)


def _kind(line: TextLine) -> str:
    if line.text.lstrip().startswith("#"):
        return "comment"
    is_row = len(line.text) < _MAX_LINE and _ROW.fullmatch(line.text) and line.text.strip()
    return "rows" if is_row and not _TITLE.search(line.text) else "other"


def _draft(comments: list[TextLine], block: list[TextLine], place: Place) -> RawGrid | None:
    settings: dict[str, str] = {}
    for setting in filter(None, (comment_setting(line.text) for line in comments)):
        add_setting(settings, *setting)
    rows = [line for line in block if not _FRAME.fullmatch(line.text)]
    shapes = [_stated_outline(settings)] if "grids" in settings else _known_outlines(len(rows))
    if "box" in settings:
        shapes = [shape for shape in shapes if shape.box == parse_box(settings["box"]).box]
    readings = [
        (len(canvas.keys() ^ shape.cell_at.keys()), canvas, shape)
        for canvas in (_canvas(rows, pattern) for pattern in _CELLS if shapes)
        for shape in shapes
    ]
    if not readings:
        return None
    damage, canvas, shape = min(readings, key=lambda reading: reading[0])
    if damage > _MAX_DAMAGE * shape.cell_count and "grids" not in settings:
        return None
    if damage:
        row = min(canvas.keys() ^ shape.cell_at.keys())[0]
        cause = _(
            "These are overlapping grids, but this row has a cell too many, too few or astray."
        )
        raise KnobelError(cause, place.on_line(rows[min(row, len(rows) - 1)].number))
    cells = _cells(canvas, shape, rows, place)
    return RawGrid(cells, place.on_line(rows[0].number), settings=settings, shape=shape)


def _canvas(rows: list[TextLine], pattern: re.Pattern[str]) -> Canvas:
    """Cells that end at the same position in their lines are in the same column."""
    found = {
        (row, match.end()): match[0].upper()
        for row, line in enumerate(rows)
        for match in pattern.finditer(line.text)
    }
    columns = {end: column for column, end in enumerate(sorted({end for _row, end in found}))}
    return {(row, columns[end]): text for (row, end), text in found.items()}


def _cells(canvas: Canvas, shape: Shape, rows: list[TextLine], place: Place) -> list[str]:
    """A cell that is drawn twice may show its clue at either place."""
    cells = [canvas[at] for at in shape.places]
    for at, cell in shape.cell_at.items():
        if canvas[at].isalnum() and cells[cell].isalnum() and canvas[at] != cells[cell]:
            cause = _("A cell on the cube's edge has two different clues, {one} and {other}.")
            text = cause.format(one=cells[cell], other=canvas[at])
            raise KnobelError(text, place.on_line(rows[at[0]].number))
        cells[cell] = canvas[at] if canvas[at].isalnum() else cells[cell]
    return cells


def _stated_outline(settings: dict[str, str]) -> Shape:
    if "box" in settings:
        grid = parse_box(settings["box"])
    else:
        size = len(parse_alphabet(settings.get("symbols", "1-9")))
        grid = next(iter(shapes_of_size(size)), shape_of(3, 3))
    corners = parse_cells(settings["grids"], numbers_from_one(MAX_CANVAS))
    return outlines.overlapping(grid, corners)


@cache
def _known_outlines(height: int) -> list[Shape]:
    """Those that have so many rows."""
    grids = [it for size in range(MIN_SIZE, MAX_SIZE + 1) for it in shapes_of_size(size)]
    samurais = (it for it in grids if 3 * it.size - 2 * it.box_rows == height)
    shapes = [outlines.samurai(it) for it in samurais if _SMALLEST_SAMURAI <= it.size <= 25]
    shapes += [outlines.cube(it) for it in grids if 3 * it.size == height and it.size <= 25]
    if height in (32, 40):
        shapes.append((outlines.plus if height == 32 else outlines.pinwheel)(shape_of(4, 4)))
    return shapes
