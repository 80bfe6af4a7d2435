"""Measures of one polygon. They are plain Python, so that they also run in the browser."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from math import hypot, sqrt
from typing import TypeVar

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Segment = tuple[Point, Point]
# Left, bottom, right and top.
Bounds = tuple[float, float, float, float]
Item = TypeVar("Item")

_CIRCLE_PRECISION = 0.001


def round_pairs(items: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    """Each item with the next, and the last with the first."""
    return zip(items, [*items[1:], *items[:1]], strict=True)


def bounds(points: Sequence[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def turned_point(point: Point, degrees: int, *, mirrored: bool) -> Point:
    """Where a point goes if the field is mirrored, then turned clockwise by quarter turns."""
    x, y = 1 - point[0] if mirrored else point[0], point[1]
    for _turn in range(degrees // 90 % 4):
        x, y = y, 1 - x
    return x, y


def turn(start: Point, end: Point, point: Point) -> float:
    """Positive if the point lies to the left of the way from `start` to `end`."""
    (ax, ay), (bx, by), (x, y) = start, end, point
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax)


def segment_distance(point: Point, start: Point, end: Point) -> float:
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    share = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy)))
    return hypot(x - share * dx, y - share * dy)


def signed_area(polygon: Sequence[Point]) -> float:
    """Positive if the corners run counter-clockwise."""
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in round_pairs(polygon)) / 2


def centroid(polygon: Sequence[Point]) -> Point:
    first = polygon[0]
    x = y = total = 0.0
    for start, end in round_pairs(polygon):
        weight = turn(first, start, end)
        x += weight * (first[0] + start[0] + end[0])
        y += weight * (first[1] + start[1] + end[1])
        total += 3 * weight
    return (x / total, y / total) if total else first


def contains(polygon: Sequence[Point], point: Point) -> bool:
    crossings = sum(
        (start[1] > point[1]) != (end[1] > point[1])
        and (turn(start, end, point) > 0) == (end[1] > start[1])
        for start, end in round_pairs(polygon)
    )
    return crossings % 2 == 1


def clearance(polygon: Sequence[Point], point: Point) -> float:
    """How far a point is from the outline; negative outside."""
    distance = min(segment_distance(point, start, end) for start, end in round_pairs(polygon))
    return distance if contains(polygon, point) else -distance


@lru_cache(maxsize=256)
def largest_circle(polygon: Polygon) -> tuple[Point, float]:
    """The centre and radius of the largest circle inside, found by quartering squares."""

    def add_square(middle: Point, half: float) -> None:
        here = clearance(polygon, middle)
        heappush(squares, (-here - half * sqrt(2), here, middle, half))

    squares: list[tuple[float, float, Point, float]] = []
    left, bottom, right, top = bounds(polygon)
    add_square(((left + right) / 2, (bottom + top) / 2), max(right - left, top - bottom) / 2)
    centre = centroid(polygon)
    radius = clearance(polygon, centre)
    while squares:
        negated_limit, here, (x, y), half = heappop(squares)
        if here > radius:
            centre, radius = (x, y), here
        if -negated_limit - radius > _CIRCLE_PRECISION:
            for dx, dy in product((-half / 2, half / 2), repeat=2):
                add_square((x + dx, y + dy), half / 2)
    return centre, radius
