"""Decoding beside networkx, and how pencil mazes scale. Run it on an idle machine."""

import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from time import perf_counter

import networkx as nx

from knobel import maze

MODULES = 300
ROUNDS = 5

# A process of its own, so that the peak is this maze's. The warm-up keeps imports out of it.
PENCIL_JOB = """
import resource, sys, time
from knobel import maze
def job(cells):
    puzzle = next(maze.generate(cells=cells, seed=1))
    maze.solve(puzzle)
job(20)
before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
job(int(sys.argv[1]))
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


def decode_and_route(puzzle: maze.Puzzle, layout: maze.Layout) -> None:
    assert puzzle.serial
    assert puzzle.player_start
    maze.decode(layout, puzzle.serial).route(puzzle.player_start, keys=puzzle.keys or ())


def peer(puzzle: maze.Puzzle, layout: maze.Layout) -> None:
    """With no other decoder to compare, the peer does the like: a spanning tree, three paths."""
    tree = nx.minimum_spanning_tree(nx.Graph(layout.lines))
    for start, goal in pairwise((puzzle.player_start, *(puzzle.keys or ()))):
        nx.shortest_path(tree, start, goal)


def milliseconds(
    work: Callable[[maze.Puzzle, maze.Layout], None], puzzles: Sequence[maze.Puzzle]
) -> float:
    # Fresh layouts, since a layout caches its border and its lines.
    layouts = [maze.Layout(p.layout.cells, p.layout.rings, p.layout.polygons) for p in puzzles]
    start = perf_counter()
    for puzzle, layout in zip(puzzles, layouts, strict=True):
        work(puzzle, layout)
    return (perf_counter() - start) * 1000 / len(puzzles)


def pencil_cost(cells: int) -> tuple[float, float]:
    command = [sys.executable, "-c", PENCIL_JOB, str(cells)]
    runs = [subprocess.check_output(command, text=True).split() for _round in range(3)]
    seconds, kib = (statistics.median(map(float, column)) for column in zip(*runs, strict=True))
    return seconds, kib / 1024


def main() -> None:
    (small_seconds, small_mib), (large_seconds, large_mib) = pencil_cost(2000), pencil_cost(20_000)
    print(f"Pencil maze of 2,000 cells: {small_seconds:.2f} s, {small_mib:.1f} MiB")
    print(f"Pencil maze of 20,000 cells: {large_seconds:.2f} s, {large_mib:.1f} MiB")
    print(f"Ratio: time {large_seconds / small_seconds:.1f}, memory {large_mib / small_mib:.1f}")

    puzzles = list(maze.generate(count=MODULES, seed=1))
    rounds = [
        (milliseconds(decode_and_route, puzzles), milliseconds(peer, puzzles))
        for _round in range(ROUNDS)
    ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"Decode and route: {ours:.3f} ms a module, {ours / theirs:.2f} times networkx's time")


if __name__ == "__main__":
    main()
