"""What is dropped on the desk: a game log, a screenshot, or any other file with mazes."""

import io
from collections import deque

from knobel.app.routing import Json, route
from knobel.errors import KnobelError
from knobel.maze import Decoded, Puzzle
from knobel.maze.formats.partial_dictation import MAX_DRAFTED_CELLS
from knobel.maze.formats.reading import read_entries
from knobel.maze.history import differences, explain_strike
from knobel.messages import _
from knobel.progress import Progress

# The module on the bomb is among the last in the log.
MAX_LISTED = 50


@route("POST", "maze/read")
def last_modules(content: bytes, progress: Progress) -> Json:
    entries: deque[tuple[int, Puzzle | KnobelError]] = deque(maxlen=MAX_LISTED)
    for number, entry in enumerate(read_entries(io.BytesIO(content)), 1):
        progress(number)
        entries.append((number, _for_the_desk(entry)))
    modules = [module_view(it, number) for number, it in entries if isinstance(it, Puzzle)]
    errors = [entry for _number, entry in entries if isinstance(entry, KnobelError)]
    if not modules:
        raise errors[0]
    return {"modules": modules, "errors": list(map(str, errors)), "left_out": entries[0][0] - 1}


def _for_the_desk(entry: Puzzle | KnobelError) -> Puzzle | KnobelError:
    if isinstance(entry, Puzzle) and (
        len(entry.layout.cells) > MAX_DRAFTED_CELLS or entry.passable is not None
    ):
        cause = _("The desk is for modules: no pencil mazes, and at most {limit} cells.")
        return KnobelError(cause.format(limit=MAX_DRAFTED_CELLS), entry.origin)
    return entry


def module_view(puzzle: Puzzle, number: int) -> Json:
    history, warnings, strikes = puzzle.history, list(puzzle.warnings), []
    if history and isinstance(maze := puzzle.maze(), Decoded):
        warnings += differences(history, maze)
        strikes = [explain_strike(maze, *strike) for strike in history.strikes]
    return {
        "number": history.module if history else number,
        "source": {
            "kind": "file",
            "cells": puzzle.layout.cells,
            "polygons": puzzle.layout.polygons,
        },
        "screenshot": puzzle.screenshot,
        "contacts": [sorted(ring) for ring in puzzle.layout.rings],
        "serial": puzzle.serial,
        "marks": (*(puzzle.keys or (None, None, None)), puzzle.player_start),
        "collected": puzzle.screenshot and puzzle.screenshot.collected,
        "warnings": warnings,
        "strikes": strikes,
        "solved": bool(history and history.solved),
    }
