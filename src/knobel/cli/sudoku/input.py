"""Puzzles and games from the files on the command line."""

import io
from collections.abc import Iterator
from functools import wraps
from itertools import chain
from typing import Any

import click

from knobel.cli.options import (
    answer_option,
    box_option,
    json_option,
    language_option,
    source_of,
    symbols_option,
)
from knobel.cli.parallel.workers import worker_options
from knobel.cli.report import Command, Exit, Report
from knobel.errors import KnobelError
from knobel.files.sources import Source, byte_chunks, place_of, whole_document
from knobel.messages import _
from knobel.sudoku.formats.reading import read_entries
from knobel.sudoku.grid import Grid

Entries = Iterator[Grid | KnobelError]

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help=_("Give up on a puzzle after this time."),
)


def reads_puzzles(command: Command) -> Command:
    """Adds the files and the reading options; the command gets `entries` and a `report`."""

    @click.argument("files", metavar="FILE...", nargs=-1, required=True)
    @symbols_option
    @box_option
    @answer_option
    @json_option
    @language_option
    @wraps(command)
    def with_entries(
        files: tuple[str, ...],
        symbols: str | None,
        box: str | None,
        answer: str | None,
        as_json: bool,
        **options: Any,
    ) -> Exit:
        entries = chain.from_iterable(
            _entries(source_of(file), symbols, box, answer) for file in files
        )
        return command(entries, Report(as_json=as_json), **options)

    return with_entries


def searches(command: Command) -> Command:
    for option in (
        timeout_option,
        worker_options,
        click.option(
            "--engine",
            type=click.Choice(["auto", "kernel", "sat"]),
            default="auto",
            help=_("The search engine. auto takes the kernel where it can."),
        ),
    ):
        command = option(command)
    return command


def puzzles_or_save(
    file: str, symbols: str | None, box: str | None, answer: str | None
) -> Entries | bytes:
    """The puzzles in a file or, if it is a saved game, its content."""
    from knobel.sudoku.play.save_format import is_saved_game

    place = place_of(source_of(file))
    try:
        content = whole_document(byte_chunks(source_of(file)))
    except KnobelError as error:
        raise error.at(place) from None
    if is_saved_game(content):
        if symbols or box or answer:
            raise KnobelError(_("A saved game keeps its symbols, boxes and grey cells."), place)
        return content
    stream = io.BytesIO(content)
    stream.name = place.file
    return _entries(stream, symbols, box, answer)


def _entries(source: Source, symbols: str | None, box: str | None, answer: str | None) -> Entries:
    entries = read_entries(source, symbols=symbols, box=box)
    return entries if answer is None else (_with_answer_cells(it, answer) for it in entries)


def _with_answer_cells(entry: Grid | KnobelError, answer: str) -> Grid | KnobelError:
    if isinstance(entry, KnobelError):
        return entry
    try:
        return entry.with_answer_cells(answer)
    except KnobelError as error:
        return error.at(entry.origin)
