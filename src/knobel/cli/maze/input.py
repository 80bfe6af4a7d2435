"""Mazes from the files on the command line, and the work on each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from itertools import chain
from typing import Any

import click

from knobel import maze
from knobel.cli.options import json_option, language_option, source_of
from knobel.cli.report import Command, Exit, Report, print_message
from knobel.cli.status_line import status_line
from knobel.errors import KnobelError, Place
from knobel.maze.formats.reading import read_entries
from knobel.maze.puzzle import KEY_COLOURS
from knobel.maze.solving import resumed
from knobel.messages import _

Entries = Iterator[maze.Puzzle | KnobelError]


def reads_mazes(command: Command) -> Command:
    """Adds the options that override a file; the command gets `entries` and a `report`.

    Without a file, the one entry is a new module.
    """

    @click.option("--serial", help=_("The bomb's serial number."))
    @click.option("--keys", metavar="R,Y,B", help=_("The cells of the red, yellow and blue key."))
    @click.option("--from", "start", metavar="CELL", help=_("The cell that the player stands in."))
    @click.option(
        "--add",
        "pictures",
        metavar="PICTURE",
        multiple=True,
        help=_("Add what another screenshot of the same module shows."),
    )
    @click.option("--mirror", is_flag=True, help=_("Mirror the layout left to right."))
    @click.option(
        "--turn",
        type=click.Choice(["0", "90", "180", "270"]),
        default="0",
        help=_("Turn the layout clockwise by so many degrees, after any mirroring."),
    )
    @json_option
    @language_option
    @wraps(command)
    def with_entries(
        serial: str | None,
        keys: str | None,
        start: str | None,
        pictures: tuple[str, ...],
        mirror: bool,
        turn: str,
        as_json: bool,
        file: str | None = None,
        files: tuple[str, ...] = (),
        seed: int | None = None,
        **options: Any,
    ) -> Exit:
        def overridden(puzzle: maze.Puzzle) -> maze.Puzzle:
            if mirror or int(turn):
                puzzle = puzzle.turned(int(turn), mirrored=mirror)
            if puzzle.screenshot:
                _say_how_it_was_read(puzzle)
            puzzle = resumed(puzzle, options.get("collected"))
            if keys is not None:
                puzzle = puzzle.with_keys(
                    _typed_keys(keys, options.get("collected") or puzzle.keys_taken)
                )
            return replace(
                puzzle,
                serial=puzzle.serial if serial is None else serial,
                player_start=puzzle.player_start if start is None else start,
            )

        if file == "-" and command.__name__ in ("play", "train"):
            raise KnobelError(_("Standard input is needed for playing. Give the maze as a file."))
        sources = [source_of(name) for name in (files if file is None else [file])]
        read = (
            chain.from_iterable(map(read_entries, sources)) if sources else maze.generate(seed=seed)
        )
        entries = (_attempt(overridden, entry) for entry in _with_pictures(read, pictures))
        return command(entries, Report(as_json=as_json), **options)

    return with_entries


def _typed_keys(text: str, collected: int | None) -> list[str | None]:
    """The keys that are taken already may be left out."""
    names = text.replace(",", " ").split()
    left_out = len(KEY_COLOURS) - len(names)
    return [*[None] * (left_out if left_out <= (collected or 0) else 0), *names]


def _with_pictures(entries: Entries, files: tuple[str, ...]) -> Entries:
    shown = [(file, puzzle) for file in files for puzzle in maze.read(source_of(file))]
    unmatched = set(files)
    for entry in entries:
        for file, picture in shown:
            if isinstance(entry, maze.Puzzle) and (merged := maze.merge(entry, picture)):
                entry = merged
                unmatched.discard(file)
        yield entry
    for file in sorted(unmatched):
        yield KnobelError(_("This is not a screenshot of the same module."), Place(file))


def _say_how_it_was_read(puzzle: maze.Puzzle) -> None:
    for warning in puzzle.warnings:
        print_message(warning, puzzle.origin)
    if puzzle.screenshot and puzzle.screenshot.up_assumed and not puzzle.unturned:
        print_message(_("If the module lay otherwise, set it upright with --turn."), puzzle.origin)


def _attempt(work: Callable[[maze.Puzzle], Any], entry: maze.Puzzle | KnobelError) -> Any:
    if isinstance(entry, KnobelError):
        return entry
    try:
        return work(entry)
    except KnobelError as error:
        return error.at(entry.origin)


def for_each(work: Callable[[maze.Puzzle], None], entries: Entries, report: Report) -> Exit:
    done = 0
    with status_line(lambda: _("Maze {number}").format(number=done + 1)):
        for entry in entries:
            error = _attempt(work, entry)
            if isinstance(error, maze.DictationError):
                report.refuse(error, questions=error.questions, conflicts=error.conflicts)
            elif error:
                report.refuse(error)
            done += 1
    return report.status
