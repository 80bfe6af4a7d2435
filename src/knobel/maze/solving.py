"""`solve`: the walls, the route as far as it is known, and the checks on the input."""

from dataclasses import dataclass, replace
from itertools import islice, pairwise

from knobel.errors import KnobelError, require
from knobel.maze.decoder import Decoded
from knobel.maze.directions import directions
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
    """A `puzzle`, its `maze` with the walls, the cells to tap, and `warnings` as sentences.

    `legs` go from key to key even while the player's cell, and so `route`, is unknown.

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
        """Whether the input passes the key check."""
        return self.misfit is None

    @property
    def directions(self) -> tuple[str, ...] | None:
        """A phrase for each tap of `route`, such as "up and left, to the top-left corner"."""
        if self.route is None:
            return None
        return tuple(phrase for phrases in leg_directions(self) for phrase in phrases)


def leg_directions(solution: Solution) -> list[tuple[str, ...]]:
    """The phrases for each leg."""
    legs = solution.legs
    if not all(before.cells[-1:] == (leg.start,) for before, leg in pairwise(legs)):
        return [directions(solution.maze.layout, (leg.start, *leg.cells)) for leg in legs]
    path = [*(leg.start for leg in legs[:1]), *(cell for leg in legs for cell in leg.cells)]
    phrases = iter(directions(solution.maze.layout, path))
    return [tuple(islice(phrases, len(leg.cells))) for leg in legs]


def resumed(puzzle: Puzzle, collected: int | None) -> Puzzle:
    """With a key in hand, the player has left a file's start. Only a picture shows where to."""
    return replace(puzzle, player_start=None) if collected and not puzzle.screenshot else puzzle


def solve(puzzle: Puzzle, *, collected: int | None = None) -> Solution:
    """Give `collected`, the number of keys taken, to resume with the player in `player_start`.

    A screenshot tells that number by itself.
    """
    require(puzzle, Puzzle)
    if collected is None:
        collected = puzzle.keys_taken
    if collected is not None and not 0 <= collected <= len(KEY_COLOURS):
        raise KnobelError(_("From 0 to 3 keys can have been collected."))
    maze = puzzle.maze()
    player = puzzle.start
    keys = tuple(zip(KEY_COLOURS, puzzle.known_keys, strict=True))
    goals: tuple[tuple[str, str | None], ...] = puzzle.goals or keys
    stops = [("", player), *goals[collected or 0 :]]
    is_whole = any(cell for _goal, cell in goals) and all(cell for _goal, cell in stops)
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
        misfit = key_misfit(puzzle, maze, [*filter(None, puzzle.known_keys), *at_start])
        warnings += misfit.warnings() if misfit else []
    return Solution(
        puzzle=puzzle,
        maze=maze,
        legs=legs,
        route=tuple(cell for leg in legs for cell in leg.cells) if is_whole else None,
        warnings=tuple(warnings),
        misfit=misfit,
    )
