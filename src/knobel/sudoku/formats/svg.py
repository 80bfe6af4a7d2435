"""Grids as an SVG picture that carries their records, and so reads back."""

import json
from collections.abc import Sequence

from knobel.graphics.elements import WHITE, Drawing, Element, Font, Group, Text
from knobel.graphics.svg import svg_of
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.grid import Grid
from knobel.sudoku.render.canvas import GridCanvas
from knobel.sudoku.variants.rules_text import rule_sentences

_CELL = 36
_MARGIN = 36
_TITLE_HEIGHT = 30
_RULE_FONT, _RULE_HEIGHT, _RULE_WIDTH = Font(13, anchor="start"), 19, 660


def as_svg(grids: Sequence[Grid], *, puzzles: Sequence[Grid] | None = None) -> str:
    """One grid below the other. What its puzzle in `puzzles` lacks is set in a lighter style."""
    shapes: list[Element] = []
    top = 0.0
    for grid, puzzle in zip(grids, puzzles or grids, strict=True):
        if grid.title:
            top += _TITLE_HEIGHT
            shapes.append(Text((_MARGIN, top - 6), grid.title, Font(18, anchor="start")))
        parts = GridCanvas(puzzle, _CELL)
        board = [*parts.background(), *parts.labels(12), *parts.symbols(grid.board), *parts.rules()]
        shapes.append(Group(board, (_MARGIN, top + _MARGIN)))
        top += parts.height + 2 * _MARGIN
        for sentence in (
            () if puzzle.shape.is_plain else rule_sentences(puzzle.shape, puzzle.symbols)
        ):
            shapes.append(Text((_MARGIN, top - _MARGIN / 2), sentence, _RULE_FONT))
            top += _RULE_HEIGHT
    width = max(map(_width, grids)) + 2 * _MARGIN
    records = "\n".join(json.dumps(record_of(grid)) for grid in grids)
    return svg_of(Drawing(width, top, shapes), background=WHITE, metadata=records)


def _width(grid: Grid) -> float:
    return max(grid.shape.canvas[1] * _CELL, 0 if grid.shape.is_plain else _RULE_WIDTH)
