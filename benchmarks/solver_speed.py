"""Solving and proving uniqueness beside other solvers, on one core. `make bench` runs it.

Give it the folder of puzzle sets and, to leave the others out, the names of some.
"""

import argparse
import multiprocessing
import os
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from time import monotonic, thread_time

from knobel import _kernel, sudoku
from knobel.sudoku.search import kernel

from solver_peers import SAT_PEERS, Answer, other_peers

MINIMAL = "random_minimal_16"
# Small sets are shuffled several times over, to steady their means.
SHUFFLES = {
    "elektor_16": 10,
    MINIMAL: 1,
    "hard16_magictour_top44": 2,
    "hard16_blue_ultimate": 2,
    "hard16_tarek_206": 1,
    "std9_magictour_top1465": 1,
    "std9_forum_hardest_1106": 1,
}
# The slower peers get as many puzzles of a set as they manage in this time.
SECONDS_FOR_A_SAMPLE = 2
SECONDS_FOR_A_PUZZLE = 15
# SAT needs minutes for some 25x25 puzzles, and cannot be interrupted.
LEFT_OUT = {"acs25_random"}
STATUSES = ("none", "unique", "multiple")


def shuffled(grid: sudoku.Grid, rng: random.Random) -> sudoku.Grid:
    def lines(groups: int, each: int) -> list[int]:
        order = rng.sample(range(groups), groups)
        return [group * each + line for group in order for line in rng.sample(range(each), each)]

    size, (box_rows, box_columns) = grid.size, grid.box
    renamed = [0, *rng.sample(range(1, size + 1), size)]
    rows, columns = lines(box_columns, box_rows), lines(box_rows, box_columns)
    values = bytes(renamed[grid.values[row * size + column]] for row in rows for column in columns)
    return replace(grid, values=values)


def check(grid: sudoku.Grid, solution: bytes | None) -> None:
    if solution is not None:
        assert all(clue in (0, value) for clue, value in zip(grid.values, solution, strict=True))
        everything = set(range(1, grid.size + 1))
        assert all({solution[cell] for cell in unit} == everything for unit in grid.shape.units)


def use(instruction_set: str) -> None:
    os.environ["KNOBEL_INSTRUCTION_SET"] = instruction_set
    kernel.instruction_set.cache_clear()


def mean_through_solve_many(grids: list[sudoku.Grid], expected: list[Answer]) -> float:
    start = thread_time()
    results = list(sudoku.solve_many(grids))
    seconds = thread_time() - start
    for result, answer in zip(results, expected, strict=True):
        assert result.status == STATUSES[answer.solutions]
        check(result.puzzle, result.solution and result.solution.values)
    return seconds / len(grids)


def seconds_alone(grid: sudoku.Grid) -> float:
    start = thread_time()
    sudoku.solve(grid)
    return thread_time() - start


def samples(grids: list[sudoku.Grid]) -> Iterator[tuple[str, list[float]]]:
    for name, peer in other_peers(grids[0].size).items():
        times = []
        # In a process of its own, since a peer's search cannot be interrupted.
        with multiprocessing.Pool(1) as pool, suppress(multiprocessing.TimeoutError):
            pool.apply(peer, [next(sudoku.generate(size=grids[0].size, seed=1))])
            deadline = monotonic() + SECONDS_FOR_A_SAMPLE
            for grid in takewhile(lambda _grid, end=deadline: monotonic() < end, grids):
                answer = pool.apply_async(peer, [grid]).get(SECONDS_FOR_A_PUZZLE)
                assert answer.solutions == 1
                check(grid, answer.values)
                times.append(answer.seconds)
        if times:
            yield name, times
        else:
            print(f"  {name:16} no answer to the first puzzle within {SECONDS_FOR_A_PUZZLE} s")


def row(name: str, mean: float, times: list[float], remark: str) -> None:
    print(f"  {name:16} mean {mean * 1e3:9.4f} ms, worst {max(times) * 1e3:9.3f} ms  {remark}")


def race(name: str, originals: list[sudoku.Grid], rng: random.Random) -> None:
    grids = [shuffled(grid, rng) for grid in originals * SHUFFLES.get(name, 1)]
    print(f"{name}: {len(grids)} puzzles", flush=True)
    # All three in turn on each puzzle, so that they share its CNF and the machine's moods.
    by_puzzle = [[peer(grid) for peer in SAT_PEERS.values()] for grid in grids]
    for grid, answers in zip(grids, by_puzzle, strict=True):
        assert len({answer.solutions for answer in answers}) == 1
        for answer in answers:
            check(grid, answer.values)
    sat = [[answer.seconds for answer in answers] for answers in zip(*by_puzzle, strict=True)]
    best_mean = min(map(fmean, sat))
    allowances = [10 * min(times) + 0.001 for times in zip(*sat, strict=True)]

    uses_kernel = grids[0].size <= kernel.MAX_SIZE
    ours = {}
    for instruction_set in _kernel.instruction_sets()[: None if uses_kernel else 1]:
        use(instruction_set)
        list(sudoku.solve_many(originals[: 20 if uses_kernel else 1]))
        mean = mean_through_solve_many(grids, [answers[0] for answers in by_puzzle])
        times = ours[instruction_set] = list(map(seconds_alone, grids))
        share = max(time / allowed for time, allowed in zip(times, allowances, strict=True))
        remark = f"{best_mean / mean:5.2f}x the best SAT; at most {share:.0%} of 10x SAT + 1 ms"
        row(f"Knobel {instruction_set if uses_kernel else 'tables'}", mean, times, remark)

    peers = dict(zip(SAT_PEERS, sat, strict=True))
    if name in SHUFFLES:
        peers |= samples(grids)
    best_path = next(iter(ours.values()))
    for peer, times in peers.items():
        ratio = sum(times) / sum(best_path[: len(times)])
        row(peer, fmean(times), times, f"{ratio:5.1f}x the time of solve() on {len(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    others = {path.stem for path in options.folder.glob("*.txt")} - {*SHUFFLES, *LEFT_OUT}
    for name in options.sets or [*SHUFFLES, *sorted(others)]:
        if name == MINIMAL:
            grids = sudoku.generate(minimal=True, symmetry="none", count=1000, seed=options.seed)
        else:
            grids = sudoku.read(options.folder / f"{name}.txt")
        race(name, list(grids), random.Random(options.seed))


if __name__ == "__main__":
    main()
