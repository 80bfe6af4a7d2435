"""`solve`: the walls, the route as far as it is known, and the checks on the input."""

from dataclasses import dataclass
from itertools import pairwise

from knobel.errors import KnobelError
from knobel.maze.decoder import Decoded
from knobel.maze.history import differences
from knobel.maze.key_check import Misfit, key_misfit, serial_warnings
from knobel.maze.puzzle import KEY_COLOURS, Puzzle
from knobel.maze.walls import Maze
from knobel.messages import _


@dataclass(frozen=True, slots=True, kw_only=True)
class Leg:
    """The cells to tap from `start` to a `goal`: "red", "yellow", "blue" or "exit"."""

    start: str
    goal: str
    cells: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Solution:
    """`legs` go from key to key even while the player's cell, and so `route`, is unknown.

    `plausible` is False if the keys or the start lie closer together than in any real module.
    `misfit` then holds what would mend that; the last warnings say the same in words.
    """

    puzzle: Puzzle
    maze: Maze
    legs: tuple[Leg, ...]
    route: tuple[str, ...] | None
    warnings: tuple[str, ...]
    misfit: Misfit | None

    @property
    def plausible(self) -> bool:
        return self.misfit is None


def solve(puzzle: Puzzle, *, collected: int | None = None) -> Solution:
    """Give `collected`, the number of keys taken, to resume with the player in `player_start`.

    A screenshot tells that number by itself.
    """
    if collected is None and puzzle.screenshot:
        collected = puzzle.screenshot.collected
    if collected is not None and not 0 <= collected <= len(KEY_COLOURS):
        raise KnobelError(_("From 0 to 3 keys can have been collected."))
    maze = puzzle.maze()
    player, goals = puzzle.start, puzzle.goals
    stops = [("", player), *goals[collected or 0 :]]
    legs = tuple(
        Leg(start=start, goal=goal, cells=tuple(maze.route(start, keys=[cell])))
        for (_goal, start), (goal, cell) in pairwise(stops)
        if start and cell
    )
    warnings, misfit = list(puzzle.warnings), None
    if isinstance(maze, Decoded):
        warnings += serial_warnings(maze.serial)
        warnings += differences(puzzle.history, maze) if puzzle.history else []
        # After the first move, the player may be anywhere.
        at_start = [player] if player and collected is None else []
        misfit = key_misfit(puzzle, maze, [*(puzzle.keys or ()), *at_start])
        warnings += misfit.warnings() if misfit else []
    return Solution(
        puzzle=puzzle,
        maze=maze,
        legs=legs,
        route=tuple(cell for leg in legs for cell in leg.cells) if player and goals else None,
        warnings=tuple(warnings),
        misfit=misfit,
    )
