import json
import math
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from knobel import KnobelError, maze

from helpers.support import MAZE

LAYOUT = maze.parse(MAZE.read_text()).layout


def contacts(layout):
    """The rings, whichever neighbour each starts with."""
    return [ring[ring.index(min(ring)) :] + ring[: ring.index(min(ring))] for ring in layout.rings]


def rectangle(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def random_sites(count, seed):
    rng = random.Random(seed)
    return [(rng.random(), rng.random()) for _site in range(count)]


@given(st.integers(3, 60), st.integers(0, 10**6))
def test_voronoi_cells_have_3n_plus_1_contacts_and_share_their_bisectors(count, seed):
    sites = random_sites(count, seed)
    layout = maze.Layout.from_sites(sites)
    sides = sum(region < 0 for ring in layout.rings for region in ring)
    assert len(layout.lines) + sides == 3 * count + 1
    for first, second in layout.edges:
        ends = set(layout.polygons[first]) & set(layout.polygons[second])
        assert len(ends) == 2
        for end in ends:
            assert math.dist(end, sites[first]) == pytest.approx(math.dist(end, sites[second]))
    assert maze.Layout.from_polygons(layout.polygons) == layout


@given(
    st.integers(0, 10**6),
    st.sampled_from([0, 1e-12, 1e-7, 1e-4, 3e-3]),
    st.sampled_from([2, 4, 17]),
)
def test_direction_first_corner_and_noise_do_not_matter(seed, noise, digits):
    assume(digits > 2 or not noise)
    rng = random.Random(seed)
    polygons = []
    for polygon in LAYOUT.polygons:
        turn = rng.randrange(len(polygon))
        corners = [*polygon[turn:], *polygon[: turn + rng.randrange(2)]][:: rng.choice([1, -1])]
        polygons.append(
            [[round(v + rng.uniform(-noise, noise), digits) for v in c] for c in corners]
        )
    assert contacts(maze.Layout.from_polygons(polygons)) == contacts(LAYOUT)


def test_a_corner_may_lie_on_a_neighbours_side():
    bricks = [rectangle(0, 0, 1, 0.5), rectangle(0, 0.5, 0.5, 1), rectangle(0.5, 0.5, 1, 1)]
    assert maze.Layout.from_polygons(bricks).lines == (("A", "B"), ("A", "C"), ("B", "C"))


def test_sites_in_a_row():
    layout = maze.Layout.from_sites([[0.9, 0.5], [0.1, 0.5], [0.5, 0.5]])
    assert layout.lines == (("A", "C"), ("B", "C"))
    assert maze.decode(layout, "000000").border_cells == ("B", "C", "A")


def test_a_very_short_line_is_kept():
    layout = maze.Layout.from_sites([[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.7499999, 0.75]])
    assert ("A", "D") in layout.lines


def test_names_go_on_after_z():
    assert maze.Layout.from_sites(random_sites(28, 0)).cells[25:] == ("Z", "AA", "AB")


HALVES = [rectangle(0, 0, 0.5, 1), rectangle(0.5, 0, 1, 1)]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"sites": [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]}, "A, B, C, D meet"),
        ({"sites": [[0.2, 0.7], [0.7, 0.2]]}, "touch a side"),
        ({"sites": [[0.2, 0.3], [0.7, 0.6], [0.2, 0.3]]}, "A and C have the same site"),
        ({"sites": [[0.2, 0.3], [70, 60]]}, "B: .* outside"),
        ({"sites": [[0.2, 0.3], [math.nan, 0.6]]}, "B: .* not a point"),
        ({"sites": [[0.2, 0.3], "12"]}, "not a point"),
        ({"sites": [[0.2, 0.3]]}, "from 2 to 20000"),
        ({"sites": [[0.2, 0.3]] * 20_001}, "from 2 to 20000"),
        ({"polygons": LAYOUT.polygons[1:]}, "gap"),
        ({"polygons": [rectangle(0, 0, 0.45, 1), HALVES[1]]}, "gap"),
        ({"polygons": [rectangle(0, 0, 0.6, 1), HALVES[1]]}, "overlap"),
        ({"polygons": [*HALVES, HALVES[0]]}, "overlap"),
        ({"polygons": [HALVES[0], [[0, 0], [1, 1]]]}, "three corners"),
        ({"polygons": [HALVES[0], 7]}, "list of points"),
        ({"polygons": HALVES, "cells": ["a", "A"]}, "Two cells"),
        ({"polygons": HALVES, "cells": ["a", "\x1b[2J"]}, "cannot name"),
        ({"polygons": HALVES, "cells": ["a"]}, "names"),
        ({"polygons": HALVES, "keys": [0, 1, 2]}, "index from 0 to 1"),
        ({"polygons": HALVES, "keys": [0, 1]}, "three keys"),
        ({"polygons": HALVES, "player_start": "C"}, "no cell 'C'"),
        ({"polygons": HALVES, "serial": "E62CW"}, "serial"),
        ({"polygons": HALVES, "passable": [[0, 0]]}, "not a line"),
        ({"serial": "E62CW2"}, "'sites' or 'polygons'"),
    ],
)
def test_refusals_name_the_cause(record, cause):
    with pytest.raises(KnobelError, match=f"line 1: .*{cause}"):
        maze.parse(json.dumps(record))


def test_polygons_win_over_sites_and_a_serial_over_passable():
    record = {"polygons": HALVES, "sites": 5, "serial": "e62 cw2", "passable": [], "other": 1}
    puzzle = maze.parse(json.dumps(record))
    assert (puzzle.serial, puzzle.maze().passable) == ("E62CW2", (("A", "B"),))


def test_a_string_is_a_name_and_an_integer_an_index():
    record = {"polygons": HALVES, "cells": ["1", "0"], "keys": ["0", 0, 1]}
    assert maze.parse(json.dumps(record)).keys == ("0", "1", "0")
