"""Solved mazes as `knobel maze solve` prints them."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from knobel.maze import Decoded, Puzzle, Solution
from knobel.maze.history import History, explain_strike
from knobel.maze.layout import lines_text
from knobel.maze.render.derivation_table import derivation_table
from knobel.maze.render.text_map import text_map
from knobel.messages import _


def goal_name(goal: str) -> str:
    return {"red": _("red"), "yellow": _("yellow"), "blue": _("blue"), "exit": _("exit")}[goal]


def solution_record(solution: Solution, twitch_commands: list[str] | None) -> dict[str, Any]:
    puzzle, maze = solution.puzzle, solution.maze
    decoded = maze if isinstance(maze, Decoded) else None
    record: dict[str, Any] = {
        "serial": puzzle.serial,
        "cells": maze.layout.cells,
        "polygons": maze.layout.polygons,
        "border_cells": [maze.layout.cells[cell] for cell in maze.layout.border],
        "start_cell": decoded and decoded.start_cell,
        "steps": [
            {
                "number": str(step.number),
                "n": step.n,
                "index": step.index,
                "options": step.options,
                "chosen": step.chosen,
            }
            for step in (decoded.steps if decoded else ())
        ],
        "passable": maze.passable,
        "walls": maze.walls,
        "keys": puzzle.keys,
        "player_start": puzzle.player_start,
        "legs": [
            {"start": leg.start, "goal": leg.goal, "cells": leg.cells} for leg in solution.legs
        ],
        "route": solution.route,
        "warnings": solution.warnings,
    }
    if puzzle.exit:
        record |= {"entrance": puzzle.entrance, "exit": puzzle.exit}
    if history := puzzle.history:
        record |= {"module": history.module, "strikes": history.strikes, "solved": history.solved}
    if puzzle.screenshot:
        record["screenshot"] = asdict(puzzle.screenshot)
    if twitch_commands is not None:
        record["twitch"] = twitch_commands
    return record


def solution_text(solution: Solution, twitch_commands: list[str] | None, *, explain: bool) -> str:
    maze, history = solution.maze, solution.puzzle.history
    lines = [_("Module {number}").format(number=history.module)] if history else []
    if solution.puzzle.screenshot:
        lines += _reading(solution.puzzle)
    if isinstance(maze, Decoded):
        heading = _("Serial number {serial}, start cell {cell}")
        lines.append(heading.format(serial=maze.serial, cell=maze.start_cell))
        if explain:
            lines += ["", *_derivation(maze), ""]
    lines.append(_("Passable: {lines}").format(lines=lines_text(maze.passable)))
    lines.append(_("Walls: {lines}").format(lines=lines_text(maze.walls)))
    lines += _route(solution)
    if history and isinstance(maze, Decoded):
        lines += _play(history, maze)
    return "\n".join(lines + (twitch_commands or []))


def _reading(puzzle: Puzzle) -> Iterator[str]:
    """A picture has no names on its cells, so the user is shown them."""
    yield text_map(puzzle.layout)
    if puzzle.keys:
        yield _("Keys (red, yellow, blue): {cells}").format(cells=",".join(puzzle.keys))
    if puzzle.player_start:
        yield _("The player is in {cell}.").format(cell=puzzle.player_start)


def _route(solution: Solution) -> Iterator[str]:
    wordings = {
        "red": _("From {cell} to the red key: {route}."),
        "yellow": _("From {cell} to the yellow key: {route}."),
        "blue": _("From {cell} to the blue key: {route}."),
        "exit": _("From {cell} to the exit: {route}."),
    }
    for leg in solution.legs:
        yield wordings[leg.goal].format(cell=leg.start, route=", ".join(leg.cells or [leg.start]))
    if solution.route is None and solution.legs:
        yield _("Once the player's cell shows, give it with --from for the whole route.")
    screenshot = solution.puzzle.screenshot
    if screenshot and screenshot.phase in ("walking", "strike") and not solution.puzzle.keys:
        yield _("The keys show in the overview. Give them with --keys for the route.")


def _play(history: History, maze: Decoded) -> Iterator[str]:
    for number, strike in enumerate(history.strikes, 1):
        yield _("Strike {number}: {text}").format(number=number, text=explain_strike(maze, *strike))
    yield _("The module was solved.") if history.solved else _("The module was not solved.")


def _derivation(maze: Decoded) -> Iterator[str]:
    yield _("{serial} in base 36 is {number}.").format(serial=maze.serial, number=maze.number)
    yield _(
        "Divide by n: the remainder picks from the list, counting from 0; the quotient goes on."
    )
    yield ""
    rows = derivation_table(maze)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        columns = zip(row, ">>>><<<", widths, strict=True)
        yield "  ".join(f"{cell:{align}{width}}" for cell, align, width in columns).rstrip()
