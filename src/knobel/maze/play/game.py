"""The module as it is played."""

from dataclasses import replace
from typing import Literal

from knobel.errors import KnobelError, require
from knobel.maze.geometry.rings import SIDES, Edge, edge
from knobel.maze.layout import Line
from knobel.maze.puzzle import Puzzle
from knobel.messages import _

Phase = Literal["overview", "walking", "solved"]
Event = Literal["nothing", "start", "move", "key", "strike", "solved"]


class Game:
    """A `puzzle` to play, which counts the `keys_collected` and the `strikes`.

    Its first `phase` is the overview, where the keys show and `cell`, the player's, does not.

    A pencil maze is played from its entrance, with the exit as the only key.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        require(puzzle, Puzzle)
        if not puzzle.goals or puzzle.start is None:
            cause = _("A game needs the keys and the player's cell.")
            raise KnobelError(cause, puzzle.origin, option="keys-and-player")
        self.puzzle = puzzle
        self.phase: Phase = "overview"
        self.cell = puzzle.start
        self.keys_collected = 0
        self.strikes = 0
        self._passable = set(puzzle.maze().passable)
        self._revealed: set[Edge] = set()

    @property
    def revealed_walls(self) -> tuple[Line, ...]:
        """The walls that strikes have marked."""
        return self.puzzle.layout.named(sorted(self._revealed))

    @property
    def visible(self) -> Puzzle:
        """What the module shows now: the keys in the overview, and else the player."""
        if self.phase == "overview":
            return replace(self.puzzle, player_start=None)
        return replace(self.puzzle, keys=None, player_start=self.cell)

    def seen(self) -> tuple[Puzzle, int | None]:
        """What the defuser has seen so far, and `collected` for solving on from there."""
        has_walked = self.phase != "overview" or self.strikes
        has_left = self.keys_collected or self.cell != self.puzzle.start
        puzzle = replace(self.puzzle, player_start=self.cell if has_walked else None)
        return puzzle, self.keys_collected if has_left else None

    def arrows(self, cell: str) -> tuple[Line, ...]:
        """What pointing at a cell shows, each as (from, to). It says nothing about walls."""
        layout = self.puzzle.layout
        neighbours = [
            layout.cells[it] for it in layout.rings[layout.index(cell)] if it not in SIDES
        ]
        if self.phase == "overview":
            return tuple((layout.name(cell), other) for other in neighbours)
        if self.phase == "walking" and self.cell in neighbours:
            return ((self.cell, layout.name(cell)),)
        return ()

    def tap(self, cell: str) -> Event:
        """Tap a cell, and hear what happened."""
        layout, goals = self.puzzle.layout, self.puzzle.goals
        here, there = layout.index(self.cell), layout.index(cell)
        if self.phase == "overview":
            self.phase = "walking"
            return "start"
        if self.phase == "solved" or there not in layout.rings[here]:
            return "nothing"
        if layout.named([edge(here, there)])[0] not in self._passable:
            self._revealed.add(edge(here, there))
            self.strikes += 1
            self.phase = "overview"
            return "strike"
        self.cell = layout.cells[there]
        if self.cell != goals[self.keys_collected][1]:
            return "move"
        self.keys_collected += 1
        if self.keys_collected < len(goals):
            return "key"
        self.phase = "solved"
        return "solved"
