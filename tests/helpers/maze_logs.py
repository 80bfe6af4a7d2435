"""Log lines as the module writes them."""

import json

from knobel import maze

from helpers.support import MAZE

PUZZLE = maze.parse(MAZE.read_text())


def log_lines(number, *, puzzle=PUZZLE, played_as=None):
    """What a module writes when it is created, with its derivation taken from `played_as`."""
    layout, decoded = puzzle.layout, (played_as or puzzle).maze()
    cell, line = layout.cells.index, layout.lines.index

    def points(corners):
        return " ".join(f"{x:.15G} {1 - y:.15G}" for x, y in corners)

    parts = [f"<defs><marker id='marker-{puzzle.serial}-{number}'/></defs>"]
    parts += [
        f"<path class='room room-{i}' d='M{points(p)}z'/>" for i, p in enumerate(layout.polygons)
    ]
    parts += [
        f"<path class='edgepath edgepath-{i}' d='M{points(layout.line_ends(edge))}'/>"
        for i, edge in enumerate(layout.edges)
    ]
    for key in puzzle.keys:
        corners = layout.polygons[cell(key)]
        middle = [sum(axis) / len(corners) for axis in zip(*corners, strict=True)]
        parts.append(f"<path class='key' transform='translate({points([middle])})'/>")
    border = list(map(cell, decoded.border_cells))
    events = [
        {"sel": cell(decoded.start_cell), "arr": border, "old": str(decoded.number), "isRoom": True}
    ]
    opened = []
    for step in decoded.steps:
        options = list(map(line, step.options))
        events.append(
            {"sel": line(step.chosen), "arr": options, "passable": opened, "isStep": True}
        )
        opened = sorted([*opened, line(step.chosen)])
    events.append({"passable": opened, "isFinal": True, "keys": list(map(cell, puzzle.keys))})
    drawing = f"<svg xmlns='http://www.w3.org/2000/svg'>{''.join(parts)}</svg>"
    return [
        f"[Voronoi Maze #{number}]=svg[Maze:]{drawing}\n",
        *(event(number, **e) for e in events),
    ]


def event(number, **fields):
    return f"[Voronoi Maze #{number}] {json.dumps(fields)}\n"


def strike(number, start, goal):
    return event(number, **{"isStrike": True, "from": start, "to": goal})
