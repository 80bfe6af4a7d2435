"""The module as it is played."""

from typing import Literal

from knobel.errors import KnobelError
from knobel.maze.layout import SIDES, Edge, Line, edge
from knobel.maze.puzzle import Puzzle
from knobel.messages import _

Phase = Literal["overview", "walking", "solved"]
Event = Literal["nothing", "start", "move", "key", "strike", "solved"]


class Game:
    """It opens in the overview, where the keys show and `cell`, the player's, does not.

    A pencil maze is played from its entrance, with the exit as the only key.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        if not puzzle.goals or puzzle.start is None:
            cause = _("A game needs the keys and the player's cell. Give --keys and --from.")
            raise KnobelError(cause, puzzle.origin)
        self.puzzle = puzzle
        self.phase: Phase = "overview"
        self.cell = puzzle.start
        self.keys_collected = 0
        self.strikes = 0
        self._passable = set(puzzle.maze().passable)
        self._revealed: set[Edge] = set()

    @property
    def revealed_walls(self) -> tuple[Line, ...]:
        return self.puzzle.layout.named(sorted(self._revealed))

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
