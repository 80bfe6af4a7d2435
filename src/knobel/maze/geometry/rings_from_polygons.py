"""From polygons to contacts: join the corners that differ only by noise, then match the sides."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import dist, floor, sqrt

from knobel.errors import KnobelError
from knobel.maze.geometry.box_tree import BoxTree
from knobel.maze.geometry.points import checked_point, point_text
from knobel.maze.geometry.polygons import (
    Item,
    Point,
    Polygon,
    round_pairs,
    segment_distance,
    signed_area,
    turn,
)
from knobel.maze.geometry.rings import BOTTOM, LEFT, MODULE_CELLS, RIGHT, TOP, Ring
from knobel.messages import _

# The smallest that closes all gaps is used, so exact polygons keep even their tiniest lines.
# The largest is for ten cells, whose sides are at least 0.05 long; it shrinks with the cells.
_TOLERANCES = (1e-11, 1e-8, 1e-6, 1e-5, 2e-4, 1e-3, 3e-3, 6e-3, 1.5e-2)
_MAX_CORNERS = 500_000

Outline = list[Point]
Side = tuple[Point, Point]


class _MisfitError(KnobelError):
    """A gap or an overlap, which a larger tolerance may close."""


def join_polygons(
    polygons: Sequence[Sequence[Sequence[float]]], names: Sequence[str]
) -> tuple[tuple[Ring, ...], tuple[Polygon, ...]]:
    """Each cell's ring of neighbours, and its polygon with the noise taken out."""
    if sum(map(len, polygons)) > _MAX_CORNERS:
        cause = _("The polygons have more than the limit of {limit} corners.")
        raise KnobelError(cause.format(limit=_MAX_CORNERS))
    outlines = [_outline(polygon, name) for polygon, name in zip(polygons, names, strict=True)]
    largest = _TOLERANCES[-1] * min(1, sqrt(MODULE_CELLS / len(names)))
    for tolerance in _TOLERANCES:
        if tolerance > largest:
            break
        try:
            return _join(_snapped(outlines, tolerance), names, tolerance)
        except _MisfitError as error:
            misfit = error
    raise KnobelError(misfit.cause)


def _outline(polygon: Sequence[Sequence[float]], name: str) -> Outline:
    outline = [checked_point(point, name, margin=_TOLERANCES[-1]) for point in polygon]
    if len(set(outline)) < 3:
        raise KnobelError(_("Cell {cell} has fewer than three corners.").format(cell=name))
    return outline if signed_area(outline) > 0 else outline[::-1]


def _without_repeats(items: Sequence[Item]) -> list[Item]:
    return [item for item, following in round_pairs(items) if item != following]


def _snapped(outlines: list[Outline], tolerance: float) -> list[Outline]:
    """Move each corner onto the border, or onto an earlier corner, if it is that near."""
    buckets: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)
    targets: dict[Point, Point] = {}

    def onto_border(coordinate: float) -> float:
        if abs(coordinate) <= tolerance:
            return 0.0
        return 1.0 if abs(coordinate - 1) <= tolerance else coordinate

    def target(corner: Point) -> Point:
        point = x, y = onto_border(corner[0]), onto_border(corner[1])
        column, row = floor(x / tolerance), floor(y / tolerance)
        for key in product((column, column - 1, column + 1), (row, row - 1, row + 1)):
            for earlier in buckets.get(key, ()):
                if dist(point, earlier) <= tolerance:
                    return earlier
        buckets[column, row].append(point)
        return point

    for outline in outlines:
        for corner in outline:
            if corner not in targets:
                targets[corner] = target(corner)
    return [_without_repeats([targets[corner] for corner in outline]) for outline in outlines]


def _join(
    outlines: list[Outline], names: Sequence[str], tolerance: float
) -> tuple[tuple[Ring, ...], tuple[Polygon, ...]]:
    owners = _owners(outlines, names)
    if loose := _loose_sides(owners):
        outlines = _with_corners_on(loose, outlines, tolerance)
        owners = _owners(outlines, names)
    if loose := _loose_sides(owners):
        start, end = side = max(loose, key=lambda side: dist(*side))
        cause = _(
            "The polygons leave a gap or overlap: no cell lies against the side of {cell} "
            "from {start} to {end}."
        )
        raise _MisfitError(
            cause.format(cell=names[owners[side]], start=point_text(start), end=point_text(end))
        )
    beyond = [
        [_field_side(start, end) or owners[end, start] for start, end in round_pairs(outline)]
        for outline in outlines
    ]
    _check_outlines(outlines, names)
    _check_vertices(outlines, beyond, names)
    rings = tuple(tuple(_without_repeats(regions)) for regions in beyond)
    for name, ring in zip(names, rings, strict=True):
        if len(ring) < 3 or len(set(ring)) < len(ring):
            cause = _(
                "Cell {cell} cannot be a Voronoi cell: it touches the same cell or side twice, "
                "or only two in all."
            )
            raise KnobelError(cause.format(cell=name))
    return rings, tuple(map(tuple, outlines))


def _owners(outlines: list[Outline], names: Sequence[str]) -> dict[Side, int]:
    owners: dict[Side, int] = {}
    for cell, outline in enumerate(outlines):
        if len(outline) < 3:
            cause = _("Cell {cell} is too thin to tell from rounding noise.")
            raise _MisfitError(cause.format(cell=names[cell]))
        for side in round_pairs(outline):
            if (owner := owners.setdefault(side, cell)) != cell:
                cause = _("The cells {first} and {second} overlap.")
                raise _MisfitError(cause.format(first=names[owner], second=names[cell]))
    return owners


def _field_side(start: Point, end: Point) -> int | None:
    for side, axis, position in ((BOTTOM, 1, 0), (RIGHT, 0, 1), (TOP, 1, 1), (LEFT, 0, 0)):
        if start[axis] == end[axis] == position:
            return side
    return None


def _loose_sides(owners: dict[Side, int]) -> list[Side]:
    return [
        (start, end)
        for start, end in owners
        if (end, start) not in owners and not _field_side(start, end)
    ]


def _with_corners_on(sides: list[Side], outlines: list[Outline], tolerance: float) -> list[Outline]:
    """Split each of these sides where another one ends on it, as in a brick wall."""
    corners = list({corner for side in sides for corner in side})
    tree = BoxTree([[corner] for corner in corners])
    between = {
        side: [
            corner
            for corner in map(corners.__getitem__, tree.near(side, tolerance))
            if corner not in side and segment_distance(corner, *side) <= tolerance
        ]
        for side in sides
    }

    def split(side: Side) -> list[Point]:
        return [side[0], *sorted(between.get(side, ()), key=lambda corner: dist(side[0], corner))]

    return [
        [corner for side in round_pairs(outline) for corner in split(side)] for outline in outlines
    ]


def _check_outlines(outlines: list[Outline], names: Sequence[str]) -> None:
    for name, outline in zip(names, outlines, strict=True):
        if signed_area(outline) <= 0 or _crosses_itself(outline):
            raise _MisfitError(_("The outline of cell {cell} crosses itself.").format(cell=name))
    if abs(sum(map(signed_area, outlines)) - 1) > 1e-6:
        raise _MisfitError(_("The polygons do not cover the field exactly once."))


def _crosses_itself(outline: Outline) -> bool:
    sides = list(round_pairs(outline))
    if all(turn(outline[0], *side) > 0 < turn(*sides[0], side[1]) for side in sides[1:-1]):
        # The first corner sees all the others in order, as in every convex cell.
        return False
    tree = BoxTree(sides)
    return len(set(outline)) < len(outline) or any(
        _straddles(side, sides[other]) and _straddles(sides[other], side)
        for side in sides
        for other in tree.near(side, 0)
    )


def _straddles(side: Side, other: Side) -> bool:
    return turn(*other, side[0]) * turn(*other, side[1]) < 0


def _check_vertices(outlines: list[Outline], beyond: list[list[int]], names: Sequence[str]) -> None:
    """Where four regions meet, the least rounding decides which two of them share a line."""
    meeting: defaultdict[Point, set[int]] = defaultdict(set)
    for cell, (outline, regions) in enumerate(zip(outlines, beyond, strict=True)):
        for side, region in zip(round_pairs(outline), regions, strict=True):
            for corner in side:
                meeting[corner].update((cell, region))
    for point, met in meeting.items():
        if len(met) > 3:
            cause = _("The cells {cells} meet in one point, {point}, so it is unclear which touch.")
            if min(met) < 0:
                cause = _("The cells {cells} meet at {point}, so it is unclear which touch a side.")
            cells = ", ".join(names[region] for region in sorted(met) if region >= 0)
            raise KnobelError(cause.format(cells=cells, point=point_text(point)))
