"""Solved mazes as `knobel maze solve` prints them."""

from collections.abc import Iterable, Iterator
from typing import Any

from knobel.maze import Decoded, Maze, Puzzle
from knobel.maze.layout import Line
from knobel.messages import _


def solution_record(puzzle: Puzzle, maze: Maze) -> dict[str, Any]:
    record: dict[str, Any] = {
        "serial": puzzle.serial,
        "cells": maze.layout.cells,
        "polygons": maze.layout.polygons,
        "border_cells": [maze.layout.cells[cell] for cell in maze.layout.border],
        "start_cell": None,
        "steps": [],
        "passable": maze.passable,
        "walls": maze.walls,
        "keys": puzzle.keys,
        "player_start": puzzle.player_start,
        "route": None,
        "warnings": [],
    }
    if isinstance(maze, Decoded):
        record["start_cell"] = maze.start_cell
        record["steps"] = [
            {
                "number": str(step.number),
                "n": step.n,
                "index": step.index,
                "options": step.options,
                "chosen": step.chosen,
            }
            for step in maze.steps
        ]
    if puzzle.keys and puzzle.player_start:
        record["route"] = maze.route(puzzle.player_start, keys=puzzle.keys)
    return record


def solution_text(puzzle: Puzzle, maze: Maze, *, explain: bool) -> str:
    lines = []
    if isinstance(maze, Decoded):
        heading = _("Serial number {serial}, start cell {cell}")
        lines.append(heading.format(serial=maze.serial, cell=maze.start_cell))
        if explain:
            lines += ["", *_derivation(maze), ""]
    lines.append(_("Passable: {lines}").format(lines=_lines_text(maze.passable)))
    lines.append(_("Walls: {lines}").format(lines=_lines_text(maze.walls)))
    if puzzle.keys and puzzle.player_start:
        route = ", ".join(maze.route(puzzle.player_start, keys=puzzle.keys))
        lines.append(_("Route from {cell}: {route}").format(cell=puzzle.player_start, route=route))
    return "\n".join(lines)


def _lines_text(lines: Iterable[Line]) -> str:
    return " ".join("-".join(line) for line in lines)


def _derivation(maze: Decoded) -> Iterator[str]:
    yield _("{serial} in base 36 is {number}.").format(serial=maze.serial, number=maze.number)
    yield _(
        "Divide by n: the remainder picks from the list, counting from 0; the quotient goes on."
    )
    yield ""
    border, start = maze.border_cells, maze.start_cell
    rows = [
        (_("Step"), _("Number"), "n", _("Remainder"), _("Pick"), _("New cell"), _("List")),
        (_("Start"), maze.number, len(border), border.index(start), start, start, " ".join(border)),
        *(
            (
                position,
                step.number,
                step.n,
                step.index,
                _lines_text([step.chosen]),
                step.discovered,
                _lines_text(step.options),
            )
            for position, step in enumerate(maze.steps, 1)
        ),
    ]
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        columns = zip(row, ">>>><<<", widths, strict=True)
        yield "  ".join(f"{cell:{align}{width}}" for cell, align, width in columns).rstrip()
