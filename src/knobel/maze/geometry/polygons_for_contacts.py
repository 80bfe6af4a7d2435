"""Polygons for a layout that has only contacts: convex cells of similar size."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from knobel.maze.geometry.polygons import Polygon
from knobel.maze.geometry.rings import BOTTOM, LEFT, RIGHT, TOP, Ring, border_walk

Floats = NDArray[np.float64]
# A vertex is named by the three regions that meet there.
Vertex = frozenset[int]

# Each side runs counter-clockwise between these corners.
_ENDS = {
    BOTTOM: ((0, 0), (1, 0)),
    RIGHT: ((1, 0), (1, 1)),
    TOP: ((1, 1), (0, 1)),
    LEFT: ((0, 1), (0, 0)),
}
_ROUNDS = 60
# How much equal areas count, against long sides and open angles, and against short outlines.
_AREA_WEIGHT = 3.0
_OUTLINE_WEIGHT = 3.0


def sketch_polygons(rings: Sequence[Ring]) -> tuple[Polygon, ...]:
    numbers: dict[Vertex, int] = {}
    outlines = [
        [
            numbers.setdefault(frozenset((cell, ring[position - 1], region)), len(numbers))
            for position, region in enumerate(ring)
        ]
        for cell, ring in enumerate(rings)
    ]
    corners = _Corners(outlines)
    points = _barycentric(corners, _border_points(rings, numbers), len(numbers))
    # A vertex on the border may only slide along it.
    freedom = np.array([[not v & {LEFT, RIGHT}, not v & {BOTTOM, TOP}] for v in numbers])
    placed = _evened_out(points, corners, freedom).tolist()
    return tuple(tuple((placed[v][0], placed[v][1]) for v in outline) for outline in outlines)


class _Corners:
    """Every corner of every cell, with the vertices before and after it."""

    def __init__(self, outlines: list[list[int]]) -> None:
        self.cell_count = len(outlines)
        self.cell, self.before, self.at, self.after = np.array(
            [
                (cell, outline[position - 2], outline[position - 1], vertex)
                for cell, outline in enumerate(outlines)
                for position, vertex in enumerate(outline)
            ]
        ).T


def _border_points(rings: Sequence[Ring], numbers: dict[Vertex, int]) -> dict[int, Floats]:
    """Each side is shared evenly among its cells."""
    walk = list(border_walk(rings))
    points = {}
    for side, (start, end) in _ENDS.items():
        along = [position for position, (_cell, its_side) in enumerate(walk) if its_side == side]
        for step, position in enumerate(along):
            vertex = frozenset((*walk[position - 1], *walk[position]))
            points[numbers[vertex]] = start + np.subtract(end, start) * step / len(along)
    return points


def _barycentric(corners: _Corners, fixed: dict[int, Floats], count: int) -> Floats:
    """Tutte's embedding: with each inner vertex at its neighbours' mean, all cells are convex."""
    system, known = 3 * np.identity(count), np.zeros((count, 2))
    system[corners.at, corners.after] = -1
    for vertex, point in fixed.items():
        system[vertex] = np.arange(count) == vertex
        known[vertex] = point
    points: Floats = np.linalg.solve(system, known).astype(np.float64)
    points[list(fixed)] = known[list(fixed)]
    return points


def _evened_out(points: Floats, corners: _Corners, freedom: NDArray[np.bool_]) -> Floats:
    """Gradient descent. The cost is infinite unless all cells are convex, so contacts stay."""
    cost, gradient = _cost(points, corners)
    step = 0.01
    for _round in range(_ROUNDS):
        # Small cells have steep gradients; this keeps them from setting everyone's pace.
        lengths = ((points[corners.after] - points[corners.at]) ** 2).sum(axis=1)
        stiffness = np.bincount(corners.at, 1 / np.maximum(lengths, 1e-30))[:, None]
        trial = points - step * freedom * gradient / stiffness
        trial_cost, trial_gradient = _cost(trial, corners)
        if trial_cost < cost:
            points, cost, gradient, step = trial, trial_cost, trial_gradient, step * 1.3
        else:
            step /= 2
    return points


def _cost(points: Floats, corners: _Corners) -> tuple[float, Floats]:
    before, at, after = points[corners.before], points[corners.at], points[corners.after]
    turns = _cross(at - before, after - at)
    gradient = np.zeros_like(points)
    if turns.min() <= 0:
        return np.inf, gradient
    areas = np.bincount(corners.cell, _cross(at, after)) / 2
    stretch = _OUTLINE_WEIGHT * corners.cell_count
    cost = stretch * ((after - at) ** 2).sum() - np.log(turns).sum()
    cost -= _AREA_WEIGHT * np.log(areas).sum()

    chord = _left_normal(after - before)
    by_area = _AREA_WEIGHT * chord / (2 * areas[corners.cell, None])
    by_turn = -1 / turns[:, None]
    np.add.at(gradient, corners.at, 2 * stretch * (2 * at - before - after) + by_area)
    np.add.at(gradient, corners.at, by_turn * -chord)
    np.add.at(gradient, corners.before, by_turn * _left_normal(after - at))
    np.add.at(gradient, corners.after, by_turn * _left_normal(at - before))
    return float(cost), gradient


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]


def _left_normal(vectors: Floats) -> Floats:
    return np.column_stack((-vectors[:, 1], vectors[:, 0]))
