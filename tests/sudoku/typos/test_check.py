import random
from dataclasses import replace

import pytest

from knobel import sudoku

from helpers.support import HEXADOKU, make_grid, shared

PUZZLE = sudoku.parse(HEXADOKU.read_text())


def changed(grid, changes):
    values = bytearray(grid.values)
    for (row, column), symbol in changes:
        values[row * grid.size + column] = grid.symbols.index(symbol) + 1 if symbol else 0
    return replace(grid, values=bytes(values))


def status(grid):
    return sudoku.solve(grid).status


def clues(grid):
    return [(divmod(cell, grid.size), symbol) for cell, symbol in enumerate(grid.cells) if symbol]


def test_the_true_correction_is_listed_for_every_magazine_puzzle():
    rng = random.Random(1)
    for puzzle in sudoku.read(shared("sudoku/sets/elektor_16.txt")):
        mistyped = puzzle
        while status(mistyped) != "none":
            cell, symbol = rng.choice(clues(puzzle))
            mistyped = changed(puzzle, [(cell, rng.choice(puzzle.symbols))])
        assert ((cell, symbol),) in sudoku.check(mistyped).repairs


@pytest.mark.parametrize("engine", ["auto", "sat"])
@pytest.mark.parametrize("seed", range(12))
def test_the_repairs_are_exactly_those_that_brute_force_finds(seed, engine):
    rng = random.Random(seed)
    grid = make_grid((2, 3), "1-6", share=0.15, seed=seed)
    if seed % 2:
        grid = changed(grid, [(rng.choice(clues(grid))[0], rng.choice(grid.symbols))])
    result = sudoku.check(grid, engine=engine)
    cells = [divmod(cell, 6) for cell in range(36)]
    options = []
    if result.status == "multiple":
        options = [((cell, new),) for cell in cells if not grid[cell] for new in grid.symbols]
    elif result.status == "none":
        options = [((cell, new),) for cell, _old in clues(grid) for new in (None, *grid.symbols)]
        options += [
            ((cell, None), (target, old))
            for cell, old in clues(grid)
            for target in cells
            if not grid[target] and max(abs(cell[0] - target[0]), abs(cell[1] - target[1])) == 1
        ]
    assert set(result.repairs) == {it for it in options if status(changed(grid, it)) == "unique"}
    variable = [
        cell
        for cell in cells
        if not grid[cell]
        and sum(status(changed(grid, [(cell, s)])) != "none" for s in grid.symbols) > 1
    ]
    assert list(result.open_cells) == variable


def test_look_alikes_come_first():
    swaps = dict(["8B", "B8", "0D", "D0", "EF", "FE"])
    for cell, symbol in clues(PUZZLE):
        if symbol in swaps and status(grid := changed(PUZZLE, [(cell, swaps[symbol])])) == "none":
            repairs = sudoku.check(grid).repairs
            assert all(
                len(earlier) == 1 and earlier[0].symbol
                for earlier in repairs[: repairs.index(((cell, symbol),))]
            )
            assert ((cell, symbol),) in repairs[:2]


def test_a_clue_in_the_wrong_cell(cli):
    slipped = changed(PUZZLE, [((0, 3), None), ((0, 2), "C")])
    run = cli("sudoku check -", stdin=sudoku.convert(slipped))
    assert run.status == 1
    assert "move the C in r0c2 to r0c3" in run.out


def test_suspects_cannot_all_hold_and_none_can_be_spared():
    grid = changed(PUZZLE, [((0, 0), "4"), ((15, 15), "7"), ((8, 0), "7")])
    result = sudoku.check(grid)
    assert (result.status, result.repairs, result.conflicts) == ("none", (), ())
    assert len(result.suspects) < len(clues(grid)) / 3
    empty = make_grid(share=0)
    assert status(changed(empty, result.suspects)) == "none"
    for spared in result.suspects:
        assert status(changed(empty, set(result.suspects) - {spared})) != "none"


def test_check_as_json(cli):
    good = cli("sudoku check --json", HEXADOKU)
    assert (good.status, good.record["status"], good.record["repairs"]) == (0, "unique", [])
    run = cli("sudoku check - --json", stdin=sudoku.convert(changed(PUZZLE, [((0, 3), "2")])))
    assert [[0, 3], [0, 4]] in run.record["conflicts"]
    assert run.record["repairs"][0] == {"changes": [{"cell": [0, 3], "symbol": "C"}]}


def test_several_solutions_in_words(cli):
    out = cli("sudoku check -", stdin="..34\n3412\n..43\n4321\n").out
    assert "differ in r1c1 r1c2 r3c1 r3c2." in out
    assert "add 1 in r1c1" in out


def test_check_gives_up_at_its_timeout(cli):
    run = cli("sudoku check - --json --timeout 0", stdin="." * 256)
    assert (run.status, run.record["complete"]) == (3, False)
