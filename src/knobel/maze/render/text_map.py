"""A small layout in characters, to show in a terminal which cell has which name."""

from knobel.maze.geometry.polygons import Point, between
from knobel.maze.layout import Layout
from knobel.maze.render.canvas import label_points

# A character is about twice as high as it is wide.
_COLUMNS, _ROWS = 44, 20


def text_map(layout: Layout) -> str:
    rows = [[" "] * _COLUMNS for _row in range(_ROWS)]

    def put(point: Point, char: str) -> None:
        column, row = int(point[0] * _COLUMNS), int((1 - point[1]) * _ROWS)
        rows[min(row, _ROWS - 1)][min(column, _COLUMNS - 1)] = char

    for edge in layout.edges:
        start, end = layout.line_ends(edge)
        steps = 1 + int(max(abs(end[0] - start[0]) * _COLUMNS, abs(end[1] - start[1]) * _ROWS))
        for step in range(steps):
            put(between(start, end, (step + 0.5) / steps), ".")
    for name, point in zip(layout.cells, label_points(layout), strict=True):
        put(point, name)
    rule = f"+{'-' * _COLUMNS}+"
    return "\n".join([rule, *(f"|{''.join(row)}|" for row in rows), rule])
