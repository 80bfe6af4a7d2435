"""What the screenshot reader would find, without the time that drawing and reading take."""

from dataclasses import replace

from knobel import maze
from knobel.maze.contacts import order_by_contacts
from knobel.maze.screenshot import Screenshot, up_assumption


def pictured(puzzle, phase, *, turned=0, collected=None, player=None):
    """Only the overview's key icons tell the reader that the picture was `turned`."""
    is_overview = phase == "overview"
    seen = puzzle.layout.turned(0 if is_overview else turned)
    order = order_by_contacts(seen)
    layout = maze.Layout.from_polygons([seen.polygons[cell] for cell in order])
    names = {seen.cells[cell]: name for cell, name in zip(order, layout.cells, strict=True)}
    screenshot = Screenshot(
        phase=phase,
        collected=(collected or 0) if phase == "walking" else collected,
        up_assumed=not is_overview,
        doubtful=False,
        size=(1, 1),
        corners=((0, 1), (1, 1), (1, 0), (0, 0)),
        outlines=layout.polygons,
    )
    shown = maze.Puzzle(layout=layout, screenshot=screenshot)
    if is_overview:
        return replace(shown, keys=tuple(names[key] for key in puzzle.keys)), names
    player = names[player or puzzle.player_start]
    return replace(shown, player_start=player, warnings=(up_assumption(),)), names
