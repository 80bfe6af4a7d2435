"""The parts that a maze's SVG is drawn from."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from math import atan2, degrees, dist, sqrt

from knobel.maze.layout import MODULE_CELLS, Edge, Layout, Line, Point, Polygon, edge
from knobel.maze.solving import Leg

_MARGIN = 30
_CAPTION_HEIGHT = 30
_MAX_NAMED_CELLS = 200
INK, FAINT, _PAPER, _TINT, ACCENT = "#22303c", "#8a97a3", "#fbfaf6", "#dfe9f0", "#0b7a60"
# For each goal: its colour, the outline of its marker, and the dashes of the route to it.
_STYLES = {
    "red": ("#c62f35", "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0 -26 0", "none"),
    "yellow": ("#a87400", "M0 -18L17 11H-17Z", "11 7"),
    "blue": ("#1f63c4", "M-12 -12H12V12H-12Z", "1 7"),
    "exit": ("#c62f35", "", "none"),
}


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Picture:
    """Collects elements from back to front. Sizes are given for ten cells, and shrink with more."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        count = len(layout.cells)
        self._side = max(600, round(16 * sqrt(count)))
        self._scale = min(1, max(0.4, self._side / 600 * 1.4 * sqrt(MODULE_CELLS / count)))
        self._elements: list[str] = []
        self._centres = [
            _label_point(outline, exact=count <= _MAX_NAMED_CELLS) for outline in layout.polygons
        ]

    def edge_of(self, line: Line) -> Edge:
        return edge(*map(self._layout.index, line))

    def tint(self, names: Iterable[str]) -> None:
        outlines = (self._layout.polygons[self._layout.index(name)] for name in names)
        path = "".join(self._path(outline) + "Z" for outline in outlines)
        self._elements.append(f'<path d="{path}" fill="{_TINT}"/>')

    def lines(self, lines: Iterable[Line], colour: str, width: float, dashes: str = "none") -> None:
        path = "".join(self._path(self._layout.line_ends(self.edge_of(line))) for line in lines)
        self._stroke(path, colour, width, dashes)

    def frame(self, doors: Sequence[str | None]) -> None:
        """The border, with a gap and an arrow at the entrance and at the exit."""
        layout = self._layout
        gaps = [layout.longest_border_piece(layout.index(name)) for name in doors if name]
        pieces = (piece for cell in layout.border for piece in layout.border_pieces(cell))
        self._stroke("".join(self._path(piece) for piece in pieces if piece not in gaps), INK, 7)
        for inward, (start, end) in zip((True, False), gaps, strict=False):
            length = dist(start, end) * self._side / (_MARGIN / 2)
            outward = (end[1] - start[1]) / length, (start[0] - end[0]) / length
            middle = between(start, end, 0.5)
            outside = middle[0] + outward[0], middle[1] + outward[1]
            angle = self._angle(outside, middle) + (0 if inward else 180)
            self._place(outside, f'<path d="M-8 -8L9 0L-8 8Z" fill="{ACCENT}"/>', angle, scale=1)

    def route(self, legs: Sequence[Leg]) -> None:
        layout = self._layout
        for position, leg in enumerate(legs):
            colour, _outline, dashes = _STYLES[leg.goal]
            # Legs share lines, so each crosses them at a place of its own.
            share = 0.5 + 0.22 * (position - (len(legs) - 1) / 2)
            cells = [layout.index(name) for name in (leg.start, *leg.cells)]
            points = [self._centres[cells[0]]]
            for here, there in pairwise(cells):
                crossing = between(*layout.line_ends(edge(here, there)), share)
                points += [crossing, self._centres[there]]
            if leg.goal == "exit":
                points.append(between(*layout.longest_border_piece(cells[-1]), 0.5))
            self._stroke(self._path(points), colour, 3.5 if leg.goal != "exit" else 7, dashes)
            if leg.goal != "exit":
                for crossing, centre in zip(points[1::2], points[2::2], strict=True):
                    arrow = f'<path d="M-6 -7L8 0L-6 7Z" fill="{colour}"/>'
                    self._place(crossing, arrow, self._angle(crossing, centre))

    def names(self) -> None:
        if len(self._layout.cells) > _MAX_NAMED_CELLS:
            return
        for name, centre in zip(self._layout.cells, self._centres, strict=True):
            half = 8 + 7 * len(name)
            self._place(
                centre,
                f'<rect x="{-half}" y="-15" width="{2 * half}" height="30" rx="15" fill="#fff"'
                f' stroke="{FAINT}"/><text y="7" font-size="20">{escape(name)}</text>',
            )

    def markers(self, keys: Sequence[str], player: str | None) -> None:
        """Keys differ in shape and number as well as in colour."""
        for number, (key, (colour, outline, _dashes)) in enumerate(
            zip(keys, _STYLES.values(), strict=False), 1
        ):
            self._place(
                self._centres[self._layout.index(key)],
                f'<g transform="translate({14 + 7 * len(key)} -15)"><path d="{outline}"'
                f' fill="{colour}" stroke="#fff" stroke-width="1.5"/>'
                f'<text y="6" font-size="16" fill="#fff">{number}</text></g>',
            )
        if player:
            half = 13 + 7 * len(player)
            self._place(
                self._centres[self._layout.index(player)],
                f'<rect x="{-half}" y="-20" width="{2 * half}" height="40" rx="20" fill="none"'
                f' stroke="{ACCENT}" stroke-width="5"/>',
            )

    def numbers(self, points: Sequence[Point], chosen: int) -> None:
        for number, point in enumerate(points):
            fill, ink = (ACCENT, "#fff") if number == chosen else ("#fff", ACCENT)
            self._place(
                point,
                f'<rect x="-12" y="-12" width="24" height="24" rx="4" fill="{fill}"'
                f' stroke="{ACCENT}" stroke-width="2"/>'
                f'<text y="5.5" font-size="15" fill="{ink}">{number}</text>',
            )

    def svg(self, caption: str) -> str:
        width = self._side + 2 * _MARGIN
        height = width + (_CAPTION_HEIGHT if caption else 0)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
                f' width="{width}" height="{height}" font-family="DejaVu Sans, Verdana, sans-serif"'
                f' font-weight="bold" text-anchor="middle" fill="{INK}" stroke-linecap="round"'
                ' stroke-linejoin="round">',
                f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>',
                *self._elements,
                f'<text x="{width / 2}" y="{width + 12}" font-size="18">{escape(caption)}</text>',
                "</svg>",
            ]
        )

    def _position(self, point: Point) -> str:
        return f"{_MARGIN + point[0] * self._side:.1f} {_MARGIN + (1 - point[1]) * self._side:.1f}"

    def _path(self, points: Iterable[Point]) -> str:
        return "M" + "L".join(map(self._position, points))

    def _stroke(self, path: str, colour: str, width: float, dashes: str = "none") -> None:
        if path:
            self._elements.append(
                f'<path d="{path}" fill="none" stroke="{colour}"'
                f' stroke-width="{width * self._scale:.2f}" stroke-dasharray="{dashes}"/>'
            )

    def _place(self, point: Point, content: str, angle: float = 0, scale: float = 0) -> None:
        transform = f"translate({self._position(point)}) rotate({angle:.0f})"
        self._elements.append(
            f'<g transform="{transform} scale({scale or self._scale:.2f})">{content}</g>'
        )

    @staticmethod
    def _angle(start: Point, end: Point) -> float:
        return degrees(atan2(start[1] - end[1], end[0] - start[0]))


def _label_point(outline: Polygon, *, exact: bool) -> Point:
    """Where the cell has the most room. In a large maze, its centroid is near enough."""
    import shapely

    polygon = shapely.Polygon(outline)
    x, y = (shapely.maximum_inscribed_circle(polygon, 0.001) if exact else polygon.centroid).coords[
        0
    ]
    return x, y
