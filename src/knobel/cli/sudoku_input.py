"""Puzzles and games from the files on the command line, and the work on each."""

import io
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import wraps
from typing import Any, TypeVar

import click

from knobel.batches import Progress, ordered_map
from knobel.cli.options import (
    answer_option,
    box_option,
    json_option,
    language_option,
    source_of,
    symbols_option,
)
from knobel.cli.progress import status_line
from knobel.cli.report import Command, Exit, Report
from knobel.errors import KnobelError
from knobel.messages import _, current_language, set_language
from knobel.sources import byte_chunks, place_of, whole_document
from knobel.sudoku.formats.reading import read_entries
from knobel.sudoku.grid import Grid

Entries = Iterator[Grid | KnobelError]
Outcome = TypeVar("Outcome")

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
        entries = (
            _with_answer_cells(entry, answer)
            for file in files
            for entry in read_entries(source_of(file), symbols=symbols, box=box)
        )
        return command(entries, Report(as_json=as_json), **options)

    return with_entries


def puzzles_or_save(
    file: str, symbols: str | None, box: str | None, answer: str | None
) -> Entries | bytes:
    """The puzzles in a file or, if it is a saved game, its content."""
    from knobel.sudoku.play.saves import is_saved_game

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
    return (_with_answer_cells(it, answer) for it in read_entries(stream, symbols=symbols, box=box))


def _with_answer_cells(entry: Grid | KnobelError, answer: str | None) -> Grid | KnobelError:
    if answer is None or isinstance(entry, KnobelError):
        return entry
    try:
        return entry.with_answer_cells(answer)
    except KnobelError as error:
        return error.at(entry.origin)


def outcomes(
    work: Callable[..., Outcome],
    entries: Entries,
    jobs: int,
    report: Report,
    refuse: Callable[[KnobelError], None],
) -> Iterator[tuple[Grid, Outcome]]:
    """Each puzzle with what `work` makes of it. Refusals and notes are reported on the way."""
    done = solutions = 0

    def note_progress(count: int) -> None:
        nonlocal solutions
        solutions = count

    def describe() -> str:
        text = (
            _("Puzzle {number}, solutions so far: {count}") if solutions else _("Puzzle {number}")
        )
        return text.format(number=done + 1, count=solutions)

    def attempt(
        entry: Grid | KnobelError, progress: Progress
    ) -> tuple[Grid, Outcome] | KnobelError:
        if isinstance(entry, KnobelError):
            return entry
        try:
            return entry, work(entry, progress=progress)
        except KnobelError as error:
            return error.at(entry.origin)

    # The engines release the interpreter lock, so threads do run side by side.
    pool = ThreadPoolExecutor(jobs, initializer=set_language, initargs=(current_language(),))
    if jobs == 1:
        attempts = (attempt(entry, note_progress) for entry in entries)
    else:
        attempts = ordered_map(attempt, entries, pool)
    with status_line(describe), pool, closing(attempts):
        for outcome in attempts:
            if isinstance(outcome, KnobelError):
                refuse(outcome)
            else:
                for assumption in outcome[0].assumptions:
                    report.note(assumption, outcome[0].origin)
                yield outcome
            done, solutions = done + 1, 0
