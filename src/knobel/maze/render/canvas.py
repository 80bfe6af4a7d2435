"""The parts that a maze is drawn from."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from math import atan2, cos, degrees, dist, sin, sqrt, tau

from knobel.graphics.elements import (
    WHITE,
    Box,
    Disc,
    Drawing,
    Element,
    Font,
    Group,
    Polyline,
    Stroke,
    Text,
)
from knobel.graphics.svg import svg_of
from knobel.maze.geometry.polygons import (
    Point,
    Polygon,
    between,
    centroid,
    clearance,
    largest_circle,
)
from knobel.maze.geometry.rings import MODULE_CELLS, edge
from knobel.maze.layout import Layout, Line
from knobel.maze.solving import Leg

_MAX_NAMED_CELLS = 200
# Round the frame, as a share of its side. The arrows at the doors stand there.
MARGIN_SHARE = 0.05
_CAPTION_HEIGHT = 30
_BADGE_RADIUS = 16
_BADGE_REACHES = (28, 22, 16, 10)
# The upper right comes first, and wins wherever there is room.
_BADGE_ANGLES = [(3 + step) * tau / 24 for step in range(24)]
INK, _FAINT, _PAPER, _TINT, _ACCENT = "#22303c", "#8a97a3", "#fbfaf6", "#dfe9f0", "#0b7a60"
_RED, _YELLOW, _BLUE = "#c62f35", "#a87400", "#1f63c4"

WALL = Stroke(INK, 7)
STRUCK = Stroke("#ff5a4d", 4, (9, 9))
OUTLINE = Stroke(INK, 2)
UNDECIDED = Stroke(_FAINT, 1.5)
PASSABLE = Stroke(_FAINT, 1.5, (3, 6))
OPTION = Stroke(_ACCENT, 3)

# Keys and their routes differ in more than colour, for the colour-blind and for plain printers.
_RIM = Stroke(WHITE, 1.5)
_KEY_SHAPES: tuple[Element, ...] = (
    Disc((0, 0), 13, _RIM, _RED),
    Polyline([[(0, -18), (17, 11), (-17, 11)]], _RIM, _YELLOW),
    Box((-12, -12), 24, 24, _RIM, _BLUE),
)
_ROUTES = {
    "red": Stroke(_RED, 3.5),
    "yellow": Stroke(_YELLOW, 3.5, (11, 7)),
    "blue": Stroke(_BLUE, 3.5, (1, 7)),
    "exit": Stroke(_RED, 7),
}


def label_points(layout: Layout) -> list[Point]:
    """Where each cell has the most room. In a large maze, its centroid is near enough."""
    if len(layout.cells) > _MAX_NAMED_CELLS:
        return [centroid(polygon) for polygon in layout.polygons]
    return [largest_circle(polygon)[0] for polygon in layout.polygons]


def badge_point(polygon: Polygon, centre: Point, name: str, unit: float) -> Point:
    """Where a key's sign goes: beside the name at `centre`, and inside the cell.

    `unit` is one unit of the drawing as a share of the field.
    """
    wider = 7 * (len(name) - 1)
    for reach in _BADGE_REACHES:
        ring = [
            (centre[0] + cos(angle) * (reach + wider) * unit, centre[1] + sin(angle) * reach * unit)
            for angle in _BADGE_ANGLES
        ]
        best = max(ring, key=lambda point: min(clearance(polygon, point), _BADGE_RADIUS * unit))
        if clearance(polygon, best) >= _BADGE_RADIUS / 2 * unit:
            return best
    return centre


def key_marker(number: int) -> list[Element]:
    """The sign of the first, second or third key, around the origin."""
    return [_KEY_SHAPES[number - 1], Text((0, 0), str(number), Font(16, "words-bold", WHITE))]


class MazeCanvas:
    """Collects shapes from back to front. Sizes are given for ten cells, and shrink with more."""

    def __init__(self, layout: Layout, *, emphasis: float = 1) -> None:
        self._layout = layout
        count = len(layout.cells)
        self._side = max(600, round(16 * sqrt(count)))
        self._scale = min(1, max(0.4, self._side / 600 * 1.4 * sqrt(MODULE_CELLS / count)))
        self._scale *= emphasis
        self._margin = MARGIN_SHARE * self._side
        self._shapes: list[Element] = []

    def tint(self, names: Iterable[str]) -> None:
        outlines = (self._layout.polygons[self._layout.index(name)] for name in names)
        self._shapes.append(Polyline(self._on_paper(outlines), fill=_TINT))

    def lines(self, lines: Iterable[Line], stroke: Stroke) -> None:
        layout = self._layout
        self._stroke((layout.line_ends(edge(*map(layout.index, line))) for line in lines), stroke)

    def frame(self, doors: Sequence[str | None]) -> None:
        """The border, with a gap and an arrow at the entrance and at the exit."""
        layout = self._layout
        gaps = [layout.longest_border_piece(layout.index(name)) for name in doors if name]
        pieces = (piece for cell in layout.border for piece in layout.border_pieces(cell))
        self._stroke((piece for piece in pieces if piece not in gaps), WALL)
        for inward, (start, end) in zip((True, False), gaps, strict=False):
            length = dist(start, end) / (MARGIN_SHARE / 2)
            outward = (end[1] - start[1]) / length, (start[0] - end[0]) / length
            middle = between(start, end, 0.5)
            outside = middle[0] + outward[0], middle[1] + outward[1]
            angle = _angle(outside, middle) + (0 if inward else 180)
            arrow = Group([_arrow(_ACCENT)], self._position(outside), self._margin / 25, angle)
            self._shapes.append(arrow)

    def route(self, legs: Sequence[Leg]) -> None:
        layout = self._layout
        for position, leg in enumerate(legs):
            stroke = _ROUTES[leg.goal]
            # Legs share lines, so each crosses them at a place of its own.
            share = 0.5 + 0.22 * (position - (len(legs) - 1) / 2)
            cells = [layout.index(name) for name in (leg.start, *leg.cells)]
            points = [self._centres[cells[0]]]
            for here, there in pairwise(cells):
                crossing = between(*layout.line_ends(edge(here, there)), share)
                points += [crossing, self._centres[there]]
            if leg.goal == "exit":
                points.append(between(*layout.longest_border_piece(cells[-1]), 0.5))
            self._stroke([points], stroke)
            if leg.goal != "exit":
                for crossing, centre in zip(points[1::2], points[2::2], strict=True):
                    self._place(crossing, [_arrow(stroke.colour)], _angle(crossing, centre))

    def names(self) -> None:
        if len(self._layout.cells) > _MAX_NAMED_CELLS:
            return
        font = Font(20, "mono-bold", INK)
        for name, centre in zip(self._layout.cells, self._centres, strict=True):
            plate = _pill(name, 15, Stroke(_FAINT, 1), WHITE)
            self._place(centre, [plate, Text((0, 0), name, font)])

    def markers(self, keys: Sequence[str | None], player: str | None) -> None:
        if player:
            self._place(self._centre_of(player), [_pill(player, 20, Stroke(_ACCENT, 5), None)])
        for number, key in enumerate(keys, 1):
            if key:
                polygon = self._layout.polygons[self._layout.index(key)]
                point = badge_point(polygon, self._centre_of(key), key, self._scale / self._side)
                self._place(point, key_marker(number))

    def numbers(self, points: Sequence[Point], chosen: int) -> None:
        for number, point in enumerate(points):
            fill, ink = (_ACCENT, WHITE) if number == chosen else (WHITE, _ACCENT)
            plate = Box((-12, -12), 24, 24, Stroke(_ACCENT, 2), fill, corner_radius=4)
            self._place(point, [plate, Text((0, 0), str(number), Font(15, "words-bold", ink))])

    def scaled(self, side: float) -> Element:
        """With a frame of this size, whose top left corner is the origin."""
        scale = side / self._side
        return Group(self._shapes, (-MARGIN_SHARE * side, -MARGIN_SHARE * side), scale)

    def svg(self, caption: str) -> str:
        width = height = self._side + 2 * self._margin
        shapes = self._shapes
        if caption:
            shapes = [*shapes, Text((width / 2, height + 5), caption, Font(18, "mono-bold", INK))]
            height += _CAPTION_HEIGHT
        return svg_of(Drawing(width, height, shapes), background=_PAPER)

    @cached_property
    def _centres(self) -> list[Point]:
        return label_points(self._layout)

    def _centre_of(self, name: str) -> Point:
        return self._centres[self._layout.index(name)]

    def _position(self, point: Point) -> Point:
        return self._margin + point[0] * self._side, self._margin + (1 - point[1]) * self._side

    def _on_paper(self, runs: Iterable[Iterable[Point]]) -> list[list[Point]]:
        return [[self._position(point) for point in run] for run in runs]

    def _stroke(self, runs: Iterable[Iterable[Point]], stroke: Stroke) -> None:
        scaled = stroke._replace(width=stroke.width * self._scale)
        self._shapes.append(Polyline(self._on_paper(runs), scaled))

    def _place(self, point: Point, shapes: Sequence[Element], angle: float = 0) -> None:
        self._shapes.append(Group(shapes, self._position(point), self._scale, angle))


def _pill(name: str, radius: float, stroke: Stroke, fill: str | None) -> Box:
    half_width = radius + 6 * (len(name) - 1)
    return Box((-half_width, -radius), 2 * half_width, 2 * radius, stroke, fill, radius)


def _arrow(colour: str) -> Polyline:
    return Polyline([[(-6, -7), (8, 0), (-6, 7)]], fill=colour)


def _angle(start: Point, end: Point) -> float:
    return degrees(atan2(start[1] - end[1], end[0] - start[0]))
