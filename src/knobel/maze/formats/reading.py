"""`read` and `parse`: the content, never the file's name, decides how it is read."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from knobel.errors import KnobelError, Place
from knobel.files.json_values import first_content, is_preamble, json_values
from knobel.files.links import has_link
from knobel.files.sources import (
    ErrorHandler,
    Source,
    TextLine,
    byte_chunks,
    good_entries,
    peek,
    place_of,
    text_lines,
    with_refusals,
)
from knobel.maze.formats.dictation import (
    MAX_STATEMENT_CHARS,
    dictated_puzzles,
    is_dictation,
    is_statement,
)
from knobel.maze.formats.records import json_puzzles
from knobel.maze.puzzle import Puzzle
from knobel.messages import _
from knobel.pictures import is_picture, require_extra

_JSON_START = re.compile(r"\{|\[\s*([\[{\]]|$)")
_MAX_OPENING_LINES = 5000


def read(source: Source, *, on_error: ErrorHandler | None = None) -> Iterator[Puzzle]:
    """Lazily yield the mazes in a file, given by its path or as an open stream.

    A bad entry raises KnobelError, unless `on_error` is given: that is called with it, and
    reading goes on.
    """
    return good_entries(read_entries(source), on_error)


def parse(text: str) -> Puzzle:
    """Read exactly one maze from text."""
    if not isinstance(text, str):
        raise KnobelError(_("parse() takes text. Use read() for a file."))
    first, *others = islice(read(io.StringIO(text)), 2)
    if others:
        cause = _("The text holds more than one maze. Use read() for collections.")
        raise KnobelError(cause, others[0].origin)
    return first


def read_entries(source: Source) -> Iterator[Puzzle | KnobelError]:
    """Each maze, or its refusal, in the order of the file."""
    place = place_of(source)
    cause_if_empty = _("No maze was found: neither JSON, a dictation nor a module in a game log.")
    return with_refusals(_entries(source, place), place, cause_if_empty)


def _entries(source: Source, place: Place) -> Iterator[Puzzle | KnobelError]:
    head, chunks = peek(byte_chunks(source), 1)
    if head and is_picture(head[0]):
        require_extra()
        from knobel.maze.vision.reading import pictured_puzzles

        yield from pictured_puzzles(chunks, place)
        return
    start, lines = first_content(text_lines(chunks, place))
    if not _JSON_START.match(start):
        yield from _text_entries(lines, place)
        return
    for entry in json_values(lines, place):
        if isinstance(entry, KnobelError):
            yield entry
        else:
            yield from json_puzzles(*entry)


def _text_entries(lines: Iterator[TextLine], place: Place) -> Iterator[Puzzle | KnobelError]:
    """A log may go on for long before its first module; a dictation soon names a side."""
    opening: list[TextLine] = []
    for line in lines:
        if has_link(line.text) and not is_preamble(line):
            from knobel.maze.formats.links import linked_puzzles

            for number, text in chain([line], lines):
                yield from linked_puzzles(text, place.on_line(number))
            return
        if "[Voronoi Maze #" in line.text:
            from knobel.maze.formats.game_log import logged_puzzles

            yield from logged_puzzles(chain([line], lines), place)
            return
        if line.number <= _MAX_OPENING_LINES and len(line.text) <= MAX_STATEMENT_CHARS:
            opening.append(line)
            if is_dictation(line.text):
                yield from dictated_puzzles(chain(opening, lines), place)
                return
    # It may be a dictation that has only begun.
    if all(is_preamble(line) or is_statement(line.text) for line in opening):
        yield from dictated_puzzles(opening, place)
