"""Grids as an SVG picture that carries their records, and so reads back."""

import json
from collections.abc import Iterator, Sequence
from html import escape

from knobel.messages import printable
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import axis_labels

_CELL = 36
_MARGIN = 36
_TITLE_HEIGHT = 30


def as_svg(grids: Sequence[Grid], *, puzzles: Sequence[Grid] | None = None) -> str:
    """One grid below the other. What its puzzle in `puzzles` lacks is set in a lighter style."""
    groups, top = [], 0
    for grid, puzzle in zip(grids, puzzles or grids, strict=True):
        top += _TITLE_HEIGHT if grid.title else 0
        groups.append(f'<g transform="translate({_MARGIN} {top + _MARGIN})">')
        groups += [*_background(grid), *_symbols(grid, puzzle), *_rules(grid), "</g>"]
        top += grid.size * _CELL + 2 * _MARGIN
    width = max(grid.size for grid in grids) * _CELL + 2 * _MARGIN
    records = "\n".join(json.dumps(record_of(grid)) for grid in grids)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {top}" width="{width}"'
            f' height="{top}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"'
            ' text-anchor="middle">',
            f'<metadata id="knobel">{escape(records, quote=False)}</metadata>',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *groups,
            "</svg>",
        ]
    )


def _background(grid: Grid) -> Iterator[str]:
    if grid.title:
        title = escape(printable(grid.title))
        yield f'<text y="{-_MARGIN}" font-size="18" text-anchor="start">{title}</text>'
    for row, column in grid.answer_cells:
        yield (
            f'<rect x="{column * _CELL}" y="{row * _CELL}" width="{_CELL}" height="{_CELL}"'
            ' fill="#d4d4d4"/>'
        )
    for index, label in enumerate(axis_labels(grid.symbols)):
        middle = index * _CELL + _CELL // 2
        for x, y in ((middle, -8), (-14, middle + 4)):
            yield f'<text x="{x}" y="{y}" font-size="12" fill="#666">{label}</text>'


def _symbols(grid: Grid, puzzle: Grid) -> Iterator[str]:
    for cell, symbol in enumerate(grid.cells):
        if symbol:
            row, column = divmod(cell, grid.size)
            style = 'font-weight="bold"' if puzzle.values[cell] else 'fill="#1d5fa8"'
            yield (
                f'<text x="{column * _CELL + _CELL // 2}" y="{row * _CELL + 25}" font-size="20"'
                f" {style}>{escape(symbol)}</text>"
            )


def _rules(grid: Grid) -> Iterator[str]:
    side = grid.size * _CELL
    for (rows, columns), colour, width in (((1, 1), "#999", 1), (grid.box, "#000", 2.5)):
        across = [f"M0 {y}H{side}" for y in range(0, side + 1, rows * _CELL)]
        down = [f"M{x} 0V{side}" for x in range(0, side + 1, columns * _CELL)]
        yield (
            f'<path d="{"".join(across + down)}" stroke="{colour}" stroke-width="{width}"'
            ' stroke-linecap="square"/>'
        )
