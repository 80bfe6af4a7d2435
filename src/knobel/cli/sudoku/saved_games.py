"""Saved games among the files on the command line."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Literal

import click

from knobel.cli.report import Command
from knobel.errors import KnobelError, Note, Place
from knobel.messages import _
from knobel.sudoku.grid import Grid

if TYPE_CHECKING:
    from knobel.sudoku import Game

# What becomes of a game's entries. "unused" is for a command whose --position was not given.
EntryUse = Literal["unused", "clues", "entries"]


def position_option(use: EntryUse) -> Callable[[Command], Command]:
    """Goes below `reads_puzzles`, which acts on it."""
    return click.option(
        "--position",
        is_flag=True,
        callback=lambda _context, _option, is_given: use if is_given else "unused",
        help=_("Take a saved game's board as it stands, and not just its clues."),
    )


class Deadline:
    """One timeout for replaying a game and for the work that follows."""

    def __init__(self, timeout: float | None) -> None:
        self._end = monotonic() + (inf if timeout is None else timeout)

    @property
    def seconds_left(self) -> float:
        return max(self._end - monotonic(), 0)

    def check(self, _done: int) -> None:
        if not self.seconds_left:
            raise TimeoutError


def replayed(content: bytes, place: Place, deadline: Deadline) -> "Game":
    from knobel.sudoku import Game

    try:
        return Game.from_json(content, progress=deadline.check)
    except KnobelError as error:
        raise error.at(place) from None


def with_clues_note(entries: Iterator[Grid | KnobelError]) -> Iterator[Grid | KnobelError]:
    note = Note(
        _("This is a saved game. Only its clues are used, not its moves."), option="position"
    )
    return (_noted(it, note) if isinstance(it, Grid) else it for it in entries)


def entries_as_clues(grid: Grid) -> Grid:
    if not grid.entries:
        return grid
    note = _("The entries count as clues here, even if one of them is wrong.")
    return _noted(replace(grid, values=grid.board, entries=(), level=None, rating=None), note)


def _noted(grid: Grid, note: str) -> Grid:
    return replace(grid, assumptions=(*grid.assumptions, note))
