"""Pencil mazes: evenly sized cells, grown like a module's maze, with an entrance and an exit."""

from itertools import product
from math import dist, sqrt
from random import Random

import shapely

from knobel.maze.geometry.polygons import Point
from knobel.maze.geometry.rings import SIDES, Edge, edge
from knobel.maze.layout import Layout
from knobel.maze.puzzle import Puzzle
from knobel.maze.walls import Maze

# As shares of the side of a square with a cell's mean area.
_MIN_SITE_DISTANCE = 0.7
_MIN_OPENING = 0.3
_RELAXATIONS = 2


def random_pencil_maze(cell_count: int, rng: Random) -> Puzzle:
    spacing = 1 / sqrt(cell_count)
    sites = _scattered_sites(cell_count, _MIN_SITE_DISTANCE * spacing, rng)
    for _round in range(_RELAXATIONS):
        # Lloyd's relaxation: each site moves to its cell's centroid.
        centroids = shapely.get_coordinates(shapely.centroid(_voronoi_cells(sites)))
        sites = [(round(x, 10), round(y, 10)) for x, y in centroids.tolist()]
    layout = Layout.from_polygons(
        [shapely.get_coordinates(cell).tolist() for cell in _voronoi_cells(sites)]
    )

    doors = [cell for cell in layout.border if _has_room_for_a_door(layout, cell, spacing)]
    start = rng.choice(layout.border)
    passable = layout.named(sorted(_grow(layout, start, _MIN_OPENING * spacing, rng)))
    entrance = layout.cells[min(doors, key=lambda cell: dist(sites[cell], (0, 1)))]
    moves = Maze(layout=layout, passable=passable).distances(entrance)
    exit_cell = max((layout.cells[cell] for cell in doors), key=moves.__getitem__)
    return Puzzle(
        layout=layout, sites=tuple(sites), passable=passable, entrance=entrance, exit=exit_cell
    )


def _voronoi_cells(sites: list[Point]) -> list[shapely.Geometry]:
    """Not `voronoi_polygons`: which walls a seed gives depends on each cell's first corner."""
    field = shapely.box(0, 0, 1, 1)
    diagram = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=field, ordered=True)
    return list(shapely.intersection(shapely.get_parts(diagram), field))


def _scattered_sites(count: int, distance: float, rng: Random) -> list[Point]:
    """Random points, no two of them closer than `distance`."""
    sites: list[Point] = []
    buckets: dict[tuple[int, int], list[Point]] = {}
    misses = 0
    while len(sites) < count:
        site = x, y = rng.random(), rng.random()
        column, row = int(x / distance), int(y / distance)
        around = product(range(column - 1, column + 2), range(row - 1, row + 2))
        # A handful of sites can be unlucky enough to leave no room for the rest.
        allowed = distance * 0.999**misses
        if any(dist(site, other) < allowed for key in around for other in buckets.get(key, ())):
            misses += 1
        else:
            misses = 0
            sites.append(site)
            buckets.setdefault((column, row), []).append(site)
    return sites


def _has_room_for_a_door(layout: Layout, cell: int, spacing: float) -> bool:
    return dist(*layout.longest_border_piece(cell)) >= _MIN_OPENING * spacing


def _grow(layout: Layout, start: int, min_opening: float, rng: Random) -> list[Edge]:
    """The module's rule with random picks, for which the order of the list does not matter.

    A line too short to be seen as a gap is picked only if no other is left.
    """
    discovered, passable = {start}, []
    wide: list[Edge] = []
    narrow: list[Edge] = []
    cell = start
    while len(discovered) < len(layout.cells):
        for other in layout.rings[cell]:
            if other not in SIDES and other not in discovered:
                is_wide = dist(*layout.line_ends((cell, other))) >= min_opening
                (wide if is_wide else narrow).append((cell, other))
        while cell in discovered:
            options = wide or narrow
            index = rng.randrange(len(options))
            options[index], options[-1] = options[-1], options[index]
            came_from, cell = options.pop()
        discovered.add(cell)
        passable.append(edge(came_from, cell))
    return passable
