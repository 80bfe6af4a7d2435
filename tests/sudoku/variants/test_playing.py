import json
from dataclasses import replace

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.alphabets import numbers_from_one
from knobel.sudoku.shape import shape_of
from knobel.sudoku.variants.named import named_variant, with_parities

from helpers.support import ROOT
from helpers.variants import puzzle_of

SYMBOLS = numbers_from_one(4)
CUBE = named_variant(shape_of(2, 2), SYMBOLS, ["cube"])
SAMURAI = named_variant(shape_of(2, 3), numbers_from_one(6), ["samurai"])


@pytest.mark.parametrize("shape", [CUBE, SAMURAI])
def test_a_variant_is_played_with_hints_and_saved_on_the_way(shape):
    game = sudoku.Game(puzzle_of(shape), auto="off")
    while not game.solved:
        game.apply(game.hint().step)
        if game.free == 3:
            game = sudoku.Game.from_json(game.to_json())
    assert game.grid.values == sudoku.solve(game.puzzle).solution.values
    assert game.puzzle.shape == shape
    assert sudoku.verify(game.puzzle, filled=game).right


def test_a_save_of_version_4_opens():
    content = (ROOT / "tests" / "fixtures" / "game-version-4.json").read_bytes()
    game = sudoku.Game.from_json(content)
    assert (game.puzzle.shape.cell_count, len(game.puzzle.shape.corners)) == (56, 6)
    assert game.free == game.puzzle.values.count(0) - 2
    assert json.loads(game.to_json()) == json.loads(content)


def test_a_place_between_the_grids_is_no_cell():
    with pytest.raises(KnobelError, match="outside"):
        sudoku.Game(puzzle_of(SAMURAI)).candidates((6, 0))


def test_a_forbidden_clue_is_named_and_mended():
    plain = puzzle_of(shape_of(2, 2))
    clue = plain.values[1]
    shape = with_parities(plain.shape, SYMBOLS, {1: clue % 2})
    typo = replace(plain, shape=shape, values=b"\0" + bytes([clue % 4 + 1]) + plain.values[2:])
    assert any("do not allow" in end.text for end in sudoku.Game(typo, auto="off").dead_ends)
    assert (plain.mark(1, clue),) in sudoku.check(typo).repairs


def test_clues_that_leave_only_a_forbidden_symbol_are_suspects():
    plain = puzzle_of(shape_of(2, 2))
    shape = with_parities(plain.shape, SYMBOLS, {0: 1 - sudoku.solve(plain).solution.values[0] % 2})
    found = sudoku.check(replace(plain, shape=shape))
    assert (found.status, bool(found.suspects)) == ("none", True)


def test_a_typo_in_a_samurai_is_found():
    puzzle = puzzle_of(SAMURAI)
    cell = SAMURAI.cell_count - 1
    typo = replace(puzzle, values=puzzle.values[:cell] + bytes([puzzle.values[cell] % 6 + 1]))
    assert (puzzle.mark(cell, puzzle.values[cell]),) in sudoku.check(typo).repairs
