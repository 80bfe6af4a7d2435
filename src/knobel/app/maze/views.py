"""Layouts, dictations and solutions as the pages draw them."""

from collections.abc import Sequence

from knobel.app.routing import Json
from knobel.maze import Decoded, Puzzle, solve
from knobel.maze.derivation_stages import Stage, stage_of
from knobel.maze.formats.partial_dictation import PartialDictation
from knobel.maze.geometry.polygons import Point
from knobel.maze.layout import Layout
from knobel.maze.render.canvas import badge_point, label_points
from knobel.maze.solving import leg_directions

# The page draws the field 600 units wide.
_UNIT = 1 / 600


def field_view(layout: Layout, centres: Sequence[Point] | None = None) -> Json:
    cells = zip(layout.cells, layout.polygons, centres or label_points(layout), strict=True)
    return {
        "cells": [
            {
                "name": name,
                "outline": outline,
                "centre": centre,
                "badge": badge_point(outline, centre, name, _UNIT),
            }
            for name, outline, centre in cells
        ],
        "lines": [
            {"cells": line, "ends": layout.line_ends(edge)}
            for line, edge in zip(layout.lines, layout.edges, strict=True)
        ],
    }


def stage_view(stage: Stage, layout: Layout) -> Json:
    return {
        "discovered": stage.discovered,
        "passable": stage.passable,
        "walls": stage.walls,
        "options": [
            {"cells": option, "ends": ends}
            for option, ends in zip(stage.options, stage.places(layout), strict=True)
        ],
        "index": stage.index,
        "sum": stage.sum,
    }


def draft_view(draft: PartialDictation) -> Json:
    return {
        "serial": draft.serial,
        "keys": draft.keys,
        "cells": (draft.cell_count, draft.cells_due),
        "contacts": (draft.contact_count, draft.contacts_due),
        "complete": draft.puzzle is not None,
        "warnings": draft.puzzle.warnings if draft.puzzle else (),
        "guessed": draft.guessed,
        "question": draft.question,
        "subject": draft.subject,
        "asked": draft.asked,
        "conflict": draft.conflict,
        "suspects": draft.suspects,
    }


def solution_view(puzzle: Puzzle, collected: int | None) -> Json:
    solution = solve(puzzle, collected=collected)
    maze = solution.maze
    assert isinstance(maze, Decoded)
    # The page offers the repairs as buttons.
    worded = set(solution.misfit.warnings() if solution.misfit else ())
    return {
        "walls": maze.walls,
        "passable": maze.passable,
        "legs": solution.legs,
        "route": solution.route,
        "directions": leg_directions(solution),
        "warnings": [warning for warning in solution.warnings if warning not in worded],
        "misfit": solution.misfit,
        "fits_if_moved": not solution.plausible and solve(puzzle, collected=0).plausible,
        "number": maze.number,
        "stages": [
            stage_view(stage_of(maze, position), maze.layout)
            for position in range(len(maze.steps) + 1)
        ],
    }
