"""Layouts and derivations as the pages draw them."""

from collections.abc import Sequence

from knobel.app.routing import Json
from knobel.maze.derivation_stages import Stage
from knobel.maze.layout import Layout, Point
from knobel.maze.render.canvas import label_points


def field_view(layout: Layout, centres: Sequence[Point] | None = None) -> Json:
    cells = zip(layout.cells, layout.polygons, centres or label_points(layout), strict=True)
    return {
        "cells": [
            {"name": name, "outline": outline, "centre": centre} for name, outline, centre in cells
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
