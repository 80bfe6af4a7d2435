"""Solved mazes as `knobel maze solve` prints them."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import starmap
from typing import Any

from knobel.cli.report import Exit, Report, print_message
from knobel.maze import Decoded, Puzzle, Solution
from knobel.maze.history import History, explain_strike, wall_step
from knobel.maze.layout import lines_text
from knobel.maze.render.derivation_table import derivation_table
from knobel.maze.render.text_map import text_map
from knobel.maze.solving import leg_directions
from knobel.messages import _


def goal_name(goal: str) -> str:
    return {"red": _("red"), "yellow": _("yellow"), "blue": _("blue"), "exit": _("exit")}[goal]


def report_solution(
    solution: Solution,
    report: Report,
    twitch_commands: list[str] | None = None,
    *,
    explain: bool = False,
) -> None:
    puzzle = solution.puzzle
    if report.as_json:
        report.record(_record(solution, twitch_commands))
    else:
        report.paragraph(_text(solution, twitch_commands, explain=explain))
    for warning in _warnings(solution):
        # Those of a picture were said when it was read.
        if not (puzzle.screenshot and warning in puzzle.warnings):
            print_message(warning, puzzle.origin)
    if not solution.plausible:
        report.flag(Exit.NEGATIVE)


def _warnings(solution: Solution) -> list[str]:
    if not solution.misfit or not solution.misfit.views:
        return list(solution.warnings)
    options = _(" or ").join(starmap(_view_options, solution.misfit.views))
    return [*solution.warnings, _("To try that, use {options}.").format(options=options)]


def _view_options(degrees: int, mirrored: bool) -> str:
    return " ".join(["--mirror"] * mirrored + [f"--turn {degrees}"] * bool(degrees or not mirrored))


def _record(solution: Solution, twitch_commands: list[str] | None) -> dict[str, Any]:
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
        "directions": solution.directions,
        "warnings": _warnings(solution),
    }
    if puzzle.exit:
        record |= {"entrance": puzzle.entrance, "exit": puzzle.exit}
    if history := puzzle.history:
        record |= {"module": history.module, "strikes": history.strikes, "solved": history.solved}
        record["strike_steps"] = decoded and [wall_step(decoded, *it) for it in history.strikes]
    if puzzle.screenshot:
        record["screenshot"] = asdict(puzzle.screenshot)
    if twitch_commands is not None:
        record["twitch"] = twitch_commands
    return record


def _text(solution: Solution, twitch_commands: list[str] | None, *, explain: bool) -> str:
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
    lines += _route(solution, with_directions=twitch_commands is None)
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


def _route(solution: Solution, *, with_directions: bool) -> Iterator[str]:
    wordings = {
        "red": _("From {cell} to the red key: {route}."),
        "yellow": _("From {cell} to the yellow key: {route}."),
        "blue": _("From {cell} to the blue key: {route}."),
        "exit": _("From {cell} to the exit: {route}."),
    }
    for leg, phrases in zip(solution.legs, leg_directions(solution), strict=True):
        yield wordings[leg.goal].format(cell=leg.start, route=", ".join(leg.cells or [leg.start]))
        if with_directions and leg.goal != "exit":
            yield from (f"  {cell}: {text}" for cell, text in zip(leg.cells, phrases, strict=True))
    if solution.legs and not solution.puzzle.start:
        yield _("Once the player's cell shows, give it with --from for the whole route.")
    screenshot = solution.puzzle.screenshot
    if screenshot and screenshot.phase in ("walking", "strike") and not solution.legs:
        yield _("The keys show in the overview. Give them with --keys for the route.")
    if screenshot and screenshot.phase == "strike":
        yield _("A strike does not show how many keys are taken. Check that, or give --collected.")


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
