"""Voronoi cells, cut off at the border of the field."""

from collections.abc import Iterator, Sequence

from knobel.errors import KnobelError
from knobel.maze.geometry.box_tree import BoxTree
from knobel.maze.geometry.points import checked_point, point_text
from knobel.maze.geometry.polygons import Bounds, Point, Polygon, between, round_pairs
from knobel.messages import _

_FIELD = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


def checked_sites(sites: Sequence[Sequence[float]], names: Sequence[str]) -> list[Point]:
    points = [checked_point(site, name) for site, name in zip(sites, names, strict=True)]
    owners: dict[Point, str] = {}
    for name, (x, y) in zip(names, points, strict=True):
        if (owner := owners.setdefault((round(x, 9), round(y, 9)), name)) != name:
            cause = _("The cells {first} and {second} have the same site, {point}.")
            raise KnobelError(cause.format(first=owner, second=name, point=point_text((x, y))))
    return points


def voronoi_polygons(sites: Sequence[Point]) -> list[Polygon]:
    """Each site's cell, counter-clockwise."""
    return list(each_voronoi_polygon(sites))


def each_voronoi_polygon(sites: Sequence[Point]) -> Iterator[Polygon]:
    tree = BoxTree([[site] for site in sites])
    return (_cell(site, sites, tree) for site in sites)


def _cell(site: Point, sites: Sequence[Point], tree: BoxTree) -> Polygon:
    cell: Polygon = _FIELD

    def may_cut(box: Bounds) -> bool:
        """Only a site that is nearer to some corner than this one cuts anything off."""
        left, bottom, right, top = box
        for x, y in cell:
            dx = left - x if x < left else x - right if x > right else 0
            dy = bottom - y if y < bottom else y - top if y > top else 0
            if dx * dx + dy * dy <= (x - site[0]) ** 2 + (y - site[1]) ** 2:
                return True
        return False

    for other in tree.search(site, may_cut):
        cell = _nearer_part(cell, site, sites[other])
    return cell


def _nearer_part(cell: Polygon, site: Point, other: Point) -> Polygon:
    """The part of the cell that is at least as near to `site` as to `other`."""
    dx, dy = other[0] - site[0], other[1] - site[1]
    middle_x, middle_y = between(site, other, 0.5)
    beyond = [(x - middle_x) * dx + (y - middle_y) * dy for x, y in cell]
    if max(beyond) <= 0:
        return cell
    kept = []
    for (start, past), (end, next_past) in round_pairs(list(zip(cell, beyond, strict=True))):
        if past <= 0:
            kept.append(start)
        if past < 0 < next_past or next_past < 0 < past:
            kept.append(between(start, end, past / (past - next_past)))
    return tuple(kept) or (site,)
