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
    if result.status != "unique":
        options += [((cell, new),) for cell, _old in clues(grid) for new in (None, *grid.symbols)]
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
    assert "add 1 in r1c1 (a guess)" in out
    assert "An added clue is only a guess" in out


def slips_of_8_as_b(puzzle):
    for cell, symbol in clues(puzzle):
        if symbol == "8" and status(grid := changed(puzzle, [(cell, "B")])) != "unique":
            yield grid, ((cell, "8"),)


def test_a_look_alike_that_leaves_several_solutions_is_found():
    puzzles = sudoku.generate(symbols="0-F", level="easy", count=6, seed=1)
    slips = [it for puzzle in puzzles for it in slips_of_8_as_b(puzzle)]
    slips = [(grid, repair) for grid, repair in slips if status(grid) == "multiple"]
    assert slips
    for grid, repair in slips:
        assert repair in sudoku.check(grid).repairs[:3]


@pytest.mark.slow
def test_an_8_copied_as_b_is_among_the_first_three_repairs():
    ranks = [
        sudoku.check(grid).repairs.index(repair)
        for name in ("elektor_16", "elektor_16_more")
        for puzzle in sudoku.read(shared(f"sudoku/sets/{name}.txt"))
        if status(puzzle) == "unique"
        for grid, repair in slips_of_8_as_b(puzzle)
    ]
    assert sum(rank < 3 for rank in ranks) >= 0.98 * len(ranks) > 0


def test_a_clue_lost_from_a_symmetric_pattern_comes_before_other_symbols():
    (puzzle,) = sudoku.generate(symbols="1-9", symmetry="half-turn", minimal=True, seed=1)
    lost = [it for it in clues(puzzle) if status(changed(puzzle, [(it[0], None)])) == "multiple"]
    for cell, symbol in (it for it in lost if it[0] != (4, 4)):
        repairs = sudoku.check(changed(puzzle, [(cell, None)])).repairs
        assert all(len(it) == 1 for it in repairs[: repairs.index(((cell, symbol),))])


def test_check_gives_up_at_its_timeout(cli):
    run = cli("sudoku check - --json --timeout 0", stdin="." * 256)
    assert (run.status, run.record["complete"]) == (3, False)
