"""Voronoi cells, cut off at the border of the field."""

from collections.abc import Sequence

import shapely
from shapely.errors import GEOSException

from knobel.errors import KnobelError
from knobel.maze.geometry.points import checked_point, point_text
from knobel.maze.layout import Point
from knobel.messages import _

_FIELD = shapely.box(0, 0, 1, 1)


def voronoi_polygons(sites: Sequence[Sequence[float]], names: Sequence[str]) -> list[list[Point]]:
    points = [checked_point(site, name) for site, name in zip(sites, names, strict=True)]
    owners: dict[Point, str] = {}
    for name, (x, y) in zip(names, points, strict=True):
        if (owner := owners.setdefault((round(x, 9), round(y, 9)), name)) != name:
            cause = _("The cells {first} and {second} have the same site, {point}.")
            raise KnobelError(cause.format(first=owner, second=name, point=point_text((x, y))))
    cells = voronoi_cells(points)
    return [[(x, y) for x, y in shapely.get_coordinates(cell).tolist()] for cell in cells]


def voronoi_cells(sites: Sequence[Point]) -> list[shapely.Geometry]:
    try:
        diagram = shapely.voronoi_polygons(
            shapely.multipoints(sites), extend_to=_FIELD, ordered=True
        )
        return list(shapely.intersection(shapely.get_parts(diagram), _FIELD))
    except GEOSException:
        cause = _("The sites are too close or too regular for their cells to be found.")
        raise KnobelError(cause) from None
