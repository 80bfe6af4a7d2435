"""`read` and `parse`: the content, never the file's name, decides how it is read."""

import io
from collections.abc import Iterator
from itertools import islice

from knobel.errors import KnobelError, Place
from knobel.json_input import first_content, json_values
from knobel.maze.formats.records import json_puzzles
from knobel.maze.puzzle import Puzzle
from knobel.messages import _
from knobel.sources import (
    ErrorHandler,
    Source,
    byte_chunks,
    good_entries,
    place_of,
    text_lines,
    with_refusals,
)


def read(source: Source, *, on_error: ErrorHandler | None = None) -> Iterator[Puzzle]:
    """Lazily yield the mazes in a file, given by its path or as an open stream.

    A bad entry raises KnobelError, unless `on_error` is given: that is called with it, and
    reading goes on.
    """
    return good_entries(read_entries(source), on_error)


def parse(text: str) -> Puzzle:
    """Read exactly one maze from text."""
    first, *others = islice(read(io.StringIO(text)), 2)
    if others:
        cause = _("The text holds more than one maze. Use read() for collections.")
        raise KnobelError(cause, others[0].origin)
    return first


def read_entries(source: Source) -> Iterator[Puzzle | KnobelError]:
    """Each maze, or its refusal, in the order of the file."""
    place = place_of(source)
    cause_if_empty = _("No maze was found. Expected JSON with 'sites' or 'polygons'.")
    return with_refusals(_entries(source, place), place, cause_if_empty)


def _entries(source: Source, place: Place) -> Iterator[Puzzle | KnobelError]:
    start, lines = first_content(text_lines(byte_chunks(source), place))
    if start.startswith(("{", "[")):
        for entry in json_values(lines, place):
            if isinstance(entry, KnobelError):
                yield entry
            else:
                yield from json_puzzles(*entry)
