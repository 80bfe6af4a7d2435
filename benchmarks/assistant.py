"""`check` on mistyped magazine puzzles, and a move late in a long game. Give it sets' paths.

All sets get the look-alike slips. The rest is measured on the first.
"""

import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from time import perf_counter

from knobel import sudoku
from knobel.sudoku.labels import Mark

TYPOS_PER_PUZZLE = 20
MOVES = 5000


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def typos(puzzle: sudoku.Grid, rng: Random) -> Iterator[tuple[sudoku.Grid, Mark]]:
    """A random clue replaced by a random symbol, so that no solution is left."""
    clues = [cell for cell, value in enumerate(puzzle.values) if value]
    while True:
        values, cell = bytearray(puzzle.values), rng.choice(clues)
        values[cell] = rng.randint(1, puzzle.size)
        if sudoku.solve(mistyped := replace(puzzle, values=bytes(values))).status == "none":
            yield mistyped, puzzle.mark(cell, puzzle.values[cell])


def measure_check(puzzles: list[sudoku.Grid]) -> None:
    rng, ranks, ours, peer = Random(1), [], [], []
    for puzzle in puzzles:
        for _typo, (mistyped, correction) in zip(
            range(TYPOS_PER_PUZZLE), typos(puzzle, rng), strict=False
        ):
            ours.append(seconds(partial(sudoku.check, mistyped)))
            ranks.append(sudoku.check(mistyped).repairs.index((correction,)))
        peer.append(seconds(partial(sudoku.solve, puzzle, engine="sat")))
    first, first_three = (sum(rank < top for rank in ranks) / len(ranks) for top in (1, 3))
    print(f"check, {len(ranks)} typos: all listed, {first:.1%} first, {first_three:.1%} in three")
    mean = statistics.mean(ours)
    ratio = mean / statistics.mean(peer)
    print(f"  mean {mean * 1000:.1f} ms, worst {max(ours) * 1000:.0f} ms, {ratio:.2f} SAT solves")


def measure_look_alikes(puzzles: list[sudoku.Grid]) -> None:
    """Each clue 8 in turn is copied as B."""
    ranks = []
    for puzzle in puzzles:
        for cell in (cell for cell, symbol in enumerate(puzzle.cells) if symbol == "8"):
            values = bytearray(puzzle.values)
            values[cell] = puzzle.value_of("B")
            result = sudoku.check(replace(puzzle, values=bytes(values)))
            if result.status != "unique":
                ranks.append(result.repairs.index((puzzle.mark(cell, puzzle.values[cell]),)))
    first, first_three = (sum(rank < top for rank in ranks) for top in (1, 3))
    print(f"check, {len(ranks)} slips of 8 as B: all listed, {first} first, {first_three} in three")


def measure_moves(puzzle: sudoku.Grid) -> None:
    """Right and wrong entries and erasures, with no undo, so that the line grows long."""
    rng, game = Random(1), sudoku.Game(puzzle)
    solution = sudoku.solve(puzzle).solution
    assert solution
    cells = [divmod(cell, puzzle.size) for cell, value in enumerate(puzzle.values) if not value]
    entries: list[tuple[int, int]] = []
    times = []
    while game.moves < MOVES:
        free = [cell for cell in cells if not game.filled_by(cell)]
        if entries and (not free or rng.random() < 0.5):
            move = partial(game.erase, entries.pop(rng.randrange(len(entries))))
        else:
            entries.append(cell := rng.choice(free))
            symbol = solution[cell] if rng.random() < 0.8 else rng.choice(puzzle.symbols)
            move = partial(game.set, cell, symbol or "")
        times.append(seconds(move))
    early, late = times[:500], times[-500:]
    mean, ratio = statistics.mean(late), statistics.mean(late) / statistics.mean(early)
    print(f"Last 500 of {MOVES} moves: mean {mean * 1000:.2f} ms, worst {max(late) * 1000:.1f} ms,")
    print(f"  {ratio:.2f} times the first 500")


def main() -> None:
    puzzles = list(sudoku.read(sys.argv[1]))
    measure_check(puzzles)
    measure_look_alikes([puzzle for path in sys.argv[1:] for puzzle in sudoku.read(path)])
    measure_moves(max(puzzles, key=lambda puzzle: sudoku.Game(puzzle).free))


if __name__ == "__main__":
    main()
