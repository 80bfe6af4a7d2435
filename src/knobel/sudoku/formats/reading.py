"""`read` and `parse`: the content, never the file's name, decides how it is read."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from knobel.errors import KnobelError, Place
from knobel.files.json_values import first_content, json_values
from knobel.files.sources import (
    ErrorHandler,
    Source,
    TextLine,
    byte_chunks,
    good_entries,
    peek,
    place_of,
    text_lines,
    whole_document,
    with_refusals,
)
from knobel.messages import _
from knobel.pictures import is_picture
from knobel.progress import Progress, ignore_progress
from knobel.sudoku.alphabets import Alphabet, parse_alphabet
from knobel.sudoku.formats.raw_grid import GridBuilder, RawGrid
from knobel.sudoku.formats.records import json_drafts
from knobel.sudoku.formats.text.one_per_line import text_entries
from knobel.sudoku.formats.text.rows import MAX_ROW_CELLS
from knobel.sudoku.grid import Grid
from knobel.sudoku.shape import Shape, parse_box

Symbols = str | Sequence[str] | None
Box = str | tuple[int, int] | None

_SPREADSHEET_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_START = re.compile(r'\{\s*("|\}|$)|\[\s*([\[{"\d\]-]|null|$)')
_XML_START = re.compile(r"<[?!A-Za-z]")
# Rows in brackets as programs print them, which JSON would refuse or take for several values.
_BRACKETED_ROW = re.compile(r"\[\s*\[?[^\[\]{}]*\][,\s]*")


def read(
    source: Source,
    *,
    symbols: Symbols = None,
    box: Box = None,
    on_error: ErrorHandler | None = None,
) -> Iterator[Grid]:
    """Lazily yield the puzzles in a file, given by its path or as an open stream.

    `symbols` ("0-F") and `box` ("2x3" or (2, 3)) override what the file suggests. A bad entry
    raises KnobelError, unless `on_error` is given: that is called with it, and reading goes on.
    """
    return good_entries(read_entries(source, symbols=symbols, box=box), on_error)


def parse(text: str, *, symbols: Symbols = None, box: Box = None) -> Grid:
    """Read exactly one puzzle from text."""
    first, *others = islice(read(io.StringIO(text), symbols=symbols, box=box), 2)
    if others:
        cause = _("The text holds more than one puzzle. Use read() for collections.")
        raise KnobelError(cause, others[0].origin)
    return first


def read_entries(
    source: Source,
    *,
    symbols: Symbols = None,
    box: Box = None,
    progress: Progress = ignore_progress,
) -> Iterator[Grid | KnobelError]:
    """Each puzzle, or its refusal, in the order of the file. `progress` may raise to cancel."""
    place = place_of(source)
    alphabet = None if symbols is None else parse_alphabet(symbols)
    shape = None if box is None else parse_box(box)
    entries = _entries(source, place, alphabet, shape, progress)
    return with_refusals(entries, place, _("No puzzle was found."))


def _entries(
    source: Source, place: Place, symbols: Alphabet | None, shape: Shape | None, progress: Progress
) -> Iterator[Grid | KnobelError]:
    builder = GridBuilder(symbols, shape)
    head, chunks = peek(byte_chunks(source, progress), 1)
    if head and is_picture(head[0]):
        from knobel.sudoku.formats.pictures import picture_readings

        for reading in picture_readings(chunks, place, symbols, shape, progress=progress):
            yield reading if isinstance(reading, KnobelError) else reading.grid
        return
    if head and head[0].startswith(_SPREADSHEET_SIGNATURES):
        from knobel.sudoku.formats.spreadsheets.sheets import spreadsheet_drafts

        drafts = spreadsheet_drafts(whole_document(chunks), place, progress)
    else:
        start, lines = first_content(text_lines(chunks, place))
        if _XML_START.match(start):
            from knobel.sudoku.formats.xml_files import markup_drafts

            drafts = markup_drafts(lines, place, symbols)
        elif _JSON_START.match(start) and not _is_bracketed_row(start):
            drafts = _json_drafts(lines, place, symbols)
        else:
            yield from text_entries(lines, place, symbols, builder)
            return
    for draft in drafts:
        yield builder.build(draft) if isinstance(draft, RawGrid) else draft


def _is_bracketed_row(text: str) -> bool:
    if len(text) > 1000 or not _BRACKETED_ROW.fullmatch(text):
        return False
    is_json_rows = text.count("[") == 2 and "," in text and "'" not in text and "None" not in text
    is_json_strings = re.search(r'"[^"]{4,}"', text)
    return not (is_json_rows or is_json_strings) and text.count(",") <= MAX_ROW_CELLS


def _json_drafts(
    lines: Iterator[TextLine], place: Place, symbols: Alphabet | None
) -> Iterator[RawGrid | KnobelError]:
    for entry in json_values(lines, place):
        if isinstance(entry, KnobelError):
            yield entry
        else:
            yield from json_drafts(*entry, symbols)
