"""`knobel sudoku`."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial, wraps
from typing import Any, TypeVar

import click

from knobel import sudoku
from knobel.batches import Progress, ordered_map
from knobel.cli import sudoku_play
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
from knobel.cli.sudoku_output import (
    FORMATS,
    GridPrinter,
    check_record,
    check_text,
    count_text,
    solve_record,
)
from knobel.errors import KnobelError
from knobel.messages import _, current_language, set_language
from knobel.sudoku.formats.reading import read_entries
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.grid import Grid
from knobel.sudoku.search.solving import DEFAULT_COUNT_LIMIT, Engine

Entries = Iterator[Grid | KnobelError]
Outcome = TypeVar("Outcome")

_STATUS_EXITS = {
    "unique": Exit.OK,
    "multiple": Exit.NEGATIVE,
    "none": Exit.NEGATIVE,
    "timeout": Exit.TIMEOUT,
}


@click.group(name="sudoku", help=_("Hexadoku, and Sudoku from 4x4 to 36x36."))
def group() -> None:
    pass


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


def searches(command: Command) -> Command:
    for option in (
        click.option(
            "--timeout",
            type=click.FloatRange(min=0),
            metavar="SECONDS",
            help=_("Give up on a puzzle after this time."),
        ),
        click.option(
            "--jobs",
            type=click.IntRange(1, 256),
            default=1,
            help=_("How many puzzles to work on at once."),
        ),
        click.option(
            "--engine",
            type=click.Choice(["auto", "kernel", "sat"]),
            default="auto",
            help=_("The search engine. auto takes the kernel where it can."),
        ),
    ):
        command = option(command)
    return command


format_option = click.option(
    "--to", type=click.Choice(FORMATS), default="grid", help=_("The output format.")
)


@group.command(help=_("Solve puzzles, and decide whether each solution is unique."))
@reads_puzzles
@format_option
@searches
def solve(
    entries: Entries, report: Report, to: str, engine: Engine, jobs: int, timeout: float | None
) -> Exit:
    printer = GridPrinter(report, to)
    search = partial(sudoku.solve, engine=engine, timeout=timeout)
    for _grid, result in _outcomes(search, entries, jobs, report, printer.refuse):
        report.flag(_STATUS_EXITS[result.status])
        if result.answer and result.answer_unique is None:
            report.flag(Exit.TIMEOUT)
        if report.as_json:
            report.record(solve_record(result))
        else:
            printer.solution(result)
    printer.finish()
    return report.status


@group.command(help=_("Count the solutions of puzzles."))
@reads_puzzles
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=DEFAULT_COUNT_LIMIT,
    show_default=True,
    help=_("Stop at so many solutions."),
)
@searches
def count(
    entries: Entries, report: Report, limit: int, engine: Engine, jobs: int, timeout: float | None
) -> Exit:
    printer = GridPrinter(report, "line")
    search = partial(sudoku.count, limit=limit, engine=engine, timeout=timeout)
    for _grid, result in _outcomes(search, entries, jobs, report, printer.refuse):
        if result.timed_out:
            report.flag(Exit.TIMEOUT)
        if report.as_json:
            report.record(
                {"count": result.count, "complete": result.complete, "timed_out": result.timed_out}
            )
        else:
            printer.line(count_text(result))
    printer.finish()
    return report.status


@group.command(help=_("Write puzzles in another format."))
@reads_puzzles
@format_option
def convert(entries: Entries, report: Report, to: str) -> Exit:
    printer = GridPrinter(report, to)
    for grid, _same in _outcomes(lambda grid, progress: grid, entries, 1, report, printer.refuse):
        if report.as_json:
            report.record(record_of(grid))
        else:
            printer.puzzle(grid)
    printer.finish()
    return report.status


@group.command(help=_("Find the typo in a puzzle that has no solution, or several."))
@reads_puzzles
@searches
def check(
    entries: Entries, report: Report, engine: Engine, jobs: int, timeout: float | None
) -> Exit:
    search = partial(sudoku.check, engine=engine, timeout=timeout)
    for _grid, result in _outcomes(search, entries, jobs, report, report.refuse):
        report.flag(_STATUS_EXITS[result.status] if result.complete else Exit.TIMEOUT)
        if report.as_json:
            report.record(check_record(result))
        else:
            report.paragraph(check_text(result))
    return report.status


for _command in (sudoku_play.play, sudoku_play.resume, sudoku_play.games):
    group.add_command(_command)


def _with_answer_cells(entry: Grid | KnobelError, answer: str | None) -> Grid | KnobelError:
    if answer is None or isinstance(entry, KnobelError):
        return entry
    try:
        return entry.with_answer_cells(answer)
    except KnobelError as error:
        return error.at(entry.origin)


def _outcomes(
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
