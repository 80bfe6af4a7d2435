"""What is dropped on the desk: a game log, a screenshot, or any other file with mazes."""

import io
from collections import deque
from hashlib import sha256

from knobel.app.maze.desk.state import MAX_CORNERS, MAX_LISTED, Module, Strike
from knobel.app.routing import Json, route
from knobel.errors import KnobelError
from knobel.maze import Decoded, Puzzle
from knobel.maze.formats.partial_dictation import MAX_DRAFTED_CELLS
from knobel.maze.formats.reading import read_entries
from knobel.maze.history import differences, explain_strike, wall_step
from knobel.messages import _
from knobel.progress import Progress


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
        max(map(len, entry.layout.polygons)) > MAX_CORNERS
        or len(entry.layout.cells) > MAX_DRAFTED_CELLS
        or entry.passable is not None
    ):
        cause = _("The desk is for modules: no pencil mazes, and at most {limit} cells.")
        return KnobelError(cause.format(limit=MAX_DRAFTED_CELLS), entry.origin)
    return entry


def module_view(puzzle: Puzzle, number: int, collected: int | None = None) -> Json:
    """`module` is what the desk opens. The rest suits the route `maze/desk`."""
    layout, history = puzzle.layout, puzzle.history
    warnings, strikes = list(puzzle.warnings), []
    if history and isinstance(maze := puzzle.maze(), Decoded):
        warnings += differences(history, maze)
        strikes = [
            Strike(cells=cells, step=wall_step(maze, *cells), text=explain_strike(maze, *cells))
            for cells in history.strikes
        ]
    module = Module(
        id=sha256(repr((layout.cells, layout.polygons)).encode()).hexdigest(),
        number=history.module if history else number,
        cells=list(layout.cells),
        polygons=[list(polygon) for polygon in layout.polygons],
        sketched=layout.sketched,
        serial=puzzle.serial,
        marks=(
            puzzle.known_keys[0],
            puzzle.known_keys[1],
            puzzle.known_keys[2],
            puzzle.player_start,
        ),
        collected=puzzle.keys_taken if collected is None else collected,
        screenshot=puzzle.screenshot,
        warnings=warnings,
        strikes=strikes,
        solved=bool(history and history.solved),
    ).model_dump(mode="json")
    source = {"kind": "file", **{key: module[key] for key in ("cells", "polygons", "sketched")}}
    shared = ("number", "screenshot", "serial", "marks", "collected", "warnings", "solved")
    return {key: module[key] for key in shared} | {
        "source": source,
        "contacts": [sorted(ring) for ring in layout.rings],
        "strikes": [strike.text for strike in strikes],
        "module": module,
    }
