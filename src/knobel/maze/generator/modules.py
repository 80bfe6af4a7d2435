"""Random modules by the game's rules."""

from math import dist
from random import Random

from knobel.errors import KnobelError
from knobel.maze.contacts import MIN_SIDE
from knobel.maze.decoder import decode
from knobel.maze.geometry.polygons import Point, largest_circle, round_pairs
from knobel.maze.geometry.rings import MODULE_CELLS
from knobel.maze.geometry.voronoi import each_voronoi_polygon
from knobel.maze.key_check import MIN_MOVES_APART
from knobel.maze.layout import Layout
from knobel.maze.puzzle import Puzzle
from knobel.maze.serials import random_serial
from knobel.maze.walls import Maze

_MIN_SITE_DISTANCE = 1 / 128
_MIN_DISTANCE_FROM_ORIGIN = 0.05
# The game wants 0.025 between a label point and its cell's lines, but finds that point only to
# within 0.005. A circle of this radius leaves room for any such point.
_MIN_INSCRIBED_RADIUS = 0.03
_KEY_ATTEMPTS = 100


def random_module(rng: Random) -> Puzzle:
    serial = random_serial(rng)
    while True:
        sites = _random_sites(rng)
        layout = _acceptable_layout(sites)
        if layout and (cells := _start_and_keys(decode(layout, serial), rng)):
            return Puzzle(
                layout=layout, sites=sites, serial=serial, player_start=cells[0], keys=cells[1:]
            )


def _random_sites(rng: Random) -> tuple[Point, ...]:
    sites: list[Point] = []
    while len(sites) < MODULE_CELLS:
        site = rng.random(), rng.random()
        if all(dist(site, other) >= _MIN_SITE_DISTANCE for other in sites):
            sites.append(site)
    return tuple(sites)


def _acceptable_layout(sites: tuple[Point, ...]) -> Layout | None:
    outlines = []
    # Most layouts fail at one of their first cells.
    for outline in each_voronoi_polygon(sites):
        outlines.append(outline)
        if any(dist(*side) < MIN_SIDE for side in round_pairs(outline)):
            return None
        if any(0 < dist(corner, (0, 0)) < _MIN_DISTANCE_FROM_ORIGIN for corner in outline):
            return None
    if any(largest_circle(outline)[1] < _MIN_INSCRIBED_RADIUS for outline in outlines):
        return None
    try:
        return Layout.from_polygons(outlines)
    except KnobelError:
        # A line that ends exactly in a corner of the field.
        return None


def _start_and_keys(maze: Maze, rng: Random) -> tuple[str, ...] | None:
    for _attempt in range(_KEY_ATTEMPTS):
        drawn: list[str] = []
        far_enough = list(maze.layout.cells)
        while far_enough and len(drawn) < 4:
            drawn.append(rng.choice(far_enough))
            moves = maze.distances(drawn[-1])
            far_enough = [cell for cell in far_enough if moves[cell] >= MIN_MOVES_APART]
        if len(drawn) == 4:
            return tuple(drawn)
    return None
