"""The game's rules, checked with geometry and a derivation that share no code with the product."""

import re
import statistics
import subprocess
import sys
from collections import Counter
from itertools import combinations, pairwise
from math import atan2, dist, pi, tau

import networkx as nx
import pytest
import shapely
from shapely.ops import polylabel

from knobel import maze

BORDER = {"bottom": (1, 0), "right": (0, 1), "top": (1, 1), "left": (0, 0)}


def voronoi_cell(sites, cell):
    """The field, cut down by each bisector in turn."""
    outline = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
    for other in sites:
        lead = [dist(point, other) ** 2 - dist(point, sites[cell]) ** 2 for point in outline]
        kept = []
        for (a, lead_a), (b, lead_b) in pairwise(
            zip(outline + outline[:1], lead + lead[:1], strict=True)
        ):
            if lead_a >= 0:
                kept.append(a)
            if lead_a * lead_b < 0:
                share = lead_a / (lead_a - lead_b)
                kept.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
        outline = kept
    return outline


def sides_of(sites, cell):
    """Counter-clockwise: what lies beyond each side, and its ends."""
    outline = voronoi_cell(sites, cell)
    for start, end in pairwise(outline + outline[:1]):
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        others = [other for other in range(len(sites)) if other != cell]
        beyond = [name for name, (axis, at) in BORDER.items() if middle[axis] == at]
        yield (beyond or [min(others, key=lambda other: dist(sites[other], middle))])[0], start, end


def passable_lines(sides, serial):
    def angle_from_bottom_left(start, end):
        return (atan2(start[1] + end[1] - 1, start[0] + end[0] - 1) + 3 * pi / 4) % tau

    def lines_after(cell, region):
        ring = [beyond for beyond, _start, _end in sides[cell]]
        turned = ring[ring.index(region) :] + ring[: ring.index(region)]
        return [(cell, other) for other in turned if other not in BORDER]

    stretches = sorted(
        (angle_from_bottom_left(start, end), cell)
        for cell, own in enumerate(sides)
        for beyond, start, end in own
        if beyond in BORDER
    )
    border = list(dict.fromkeys(cell for _angle, cell in stretches))
    number, index = divmod(int(serial, 36), len(border))
    seen = {cell := border[index]}
    options = lines_after(cell, next(s for s in BORDER if s in [side[0] for side in sides[cell]]))
    while options:
        number, index = divmod(number, len(options))
        here, there = options[index]
        yield here, there
        seen.add(there)
        options = [line for line in options + lines_after(there, here) if line[1] not in seen]


def check_module(record):
    sites = [tuple(site) for site in record["sites"]]
    assert len(sites) == 10
    assert min(dist(*pair) for pair in combinations(sites, 2)) >= 1 / 128
    assert re.fullmatch(r"[0-9A-NP-XZ]{2}\d[A-NP-XZ]{2}\d", record["serial"])
    sides = [list(sides_of(sites, cell)) for cell in range(10)]
    for own, polygon in zip(sides, record["polygons"], strict=True):
        shape = shapely.Polygon([start for _beyond, start, _end in own])
        assert shapely.hausdorff_distance(shape, shapely.Polygon(polygon)) < 1e-9
        x, y = polylabel(shape, 0.005).coords[0]
        for beyond, (ax, ay), (bx, by) in own:
            length = dist((ax, ay), (bx, by))
            assert length >= 0.05
            if beyond not in BORDER:
                assert dist((ax, ay), (0, 0)) >= 0.05
                assert ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / length >= 0.025
    tree = nx.Graph(passable_lines(sides, record["serial"]))
    drawn = [record["cells"].index(name) for name in [record["player_start"], *record["keys"]]]
    assert len(drawn) == 4
    assert all(nx.shortest_path_length(tree, *pair) >= 3 for pair in combinations(drawn, 2))


@pytest.mark.slow
def test_a_thousand_modules_obey_the_games_rules(cli):
    records = cli("maze generate --count 1000 --seed 1").records
    assert len({record["serial"] for record in records}) == 1000
    for record in records:
        check_module(record)
    letters = Counter(letter for record in records for letter in record["serial"][3:5])
    assert 1.5 < letters["E"] / statistics.median(letters.values()) < 2.5


@pytest.mark.parametrize("cells", ["10", "40"])
def test_the_seed_decides(cli, cells):
    first, again, other = (cli("maze generate --cells", cells, "--seed", s).out for s in "112")
    assert first == again != other
    assert cli("maze solve -", stdin=first).status == 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cells", [2, 3, 4, 9, 11, 500])
def test_pencil_mazes(cli, cells, seed):
    generated = cli(f"maze generate --cells {cells} --seed {seed}")
    record = cli("maze solve - --json", stdin=generated.out).record
    assert (record["serial"], record["steps"], len(record["cells"])) == (None, [], cells)
    tree = nx.Graph(record["passable"])
    assert nx.is_tree(tree)
    assert len(tree) == cells
    assert record["entrance"] != record["exit"]
    assert {record["entrance"], record["exit"]} <= set(record["border_cells"])
    assert record["route"] == nx.shortest_path(tree, record["entrance"], record["exit"])[1:]
    areas = [shapely.Polygon(polygon).area * cells for polygon in record["polygons"]]
    assert 0.5 < min(areas) <= max(areas) < 1.7


def test_the_limit_on_cells(cli):
    assert cli("maze generate --cells 20001").status == 2
    with pytest.raises(ValueError, match="20000"):
        maze.generate(cells=20_001)


def test_all_but_making_pencil_mazes_works_without_shapely():
    script = (
        "import sys; sys.modules['shapely'] = None\n"
        "from knobel import maze\n"
        "import knobel.maze.formats.game_log\n"
        "print(maze.draw(next(maze.generate(seed=1))))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).startswith(b"<svg")
