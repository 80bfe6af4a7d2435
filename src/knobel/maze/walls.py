"""A layout with its walls, and the routes through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from knobel.errors import KnobelError
from knobel.maze.layout import Layout, Line
from knobel.maze.notebook import Drawable
from knobel.messages import _


@dataclass(frozen=True, kw_only=True)
class Maze(Drawable):
    """A `layout` with walls.

    `passable` and `walls` are sorted lines, each a pair of names in the layout's order.
    """

    layout: Layout
    passable: tuple[Line, ...]

    @cached_property
    def walls(self) -> tuple[Line, ...]:
        """The lines that cannot be crossed."""
        passable = set(self.passable)
        return tuple(line for line in self.layout.lines if line not in passable)

    def route(self, start: str, *, keys: Sequence[str]) -> list[str]:
        """The cells to tap to reach the keys in order, without the one the player stands in."""
        stops = [self.layout.index(name) for name in (start, *keys)]
        return [self.layout.cells[cell] for leg in pairwise(stops) for cell in self._path(*leg)]

    def distances(self, start: str) -> dict[str, int]:
        """How many moves away each cell is that can be reached."""
        names, moves = self.layout.cells, {self.layout.name(start): -1}
        for cell, previous in self._tree(self.layout.index(start)).items():
            moves[names[cell]] = moves[names[previous]] + 1
        return moves

    @cached_property
    def _exits(self) -> list[list[int]]:
        exits: list[list[int]] = [[] for _cell in self.layout.cells]
        for line in self.passable:
            first, second = map(self.layout.index, line)
            exits[first].append(second)
            exits[second].append(first)
        return exits

    def _tree(self, root: int) -> dict[int, int]:
        """For each cell that can be reached, nearest first, the next cell on the way to `root`."""
        towards_root, queue = {root: root}, [root]
        for cell in queue:
            for neighbour in self._exits[cell]:
                if neighbour not in towards_root:
                    towards_root[neighbour] = cell
                    queue.append(neighbour)
        return towards_root

    def _path(self, start: int, goal: int) -> list[int]:
        towards_goal = self._tree(goal)
        if start not in towards_goal:
            names = self.layout.cells
            cause = _("No way leads from {start} to {goal}.")
            raise KnobelError(cause.format(start=names[start], goal=names[goal]))
        path = []
        while start != goal:
            path.append(start := towards_goal[start])
        return path
