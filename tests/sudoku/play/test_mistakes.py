import random

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.search.solving import Prober

from helpers.support import HEXADOKU, make_grid, minimal_puzzle

PUZZLE = sudoku.parse(HEXADOKU.read_text())


def has_solution(game):
    struck = game.history.board.struck
    return Prober(game.puzzle).probe(game.grid.values, 1, excluded=struck).solutions


def test_rewinding_does_not_bring_back_a_corrected_mistake():
    game = sudoku.Game(PUZZLE, auto="off")
    for cell, symbol in [((0, 1), "D"), ((0, 0), "4"), ((15, 15), "7"), ((0, 0), "E")]:
        game.set(cell, symbol)
    mistake = game.rewind()
    assert (mistake.move, mistake.before, game.current_move) == (3, 1, 1)
    assert "before move 2" in mistake.rewind_text
    assert "wrong too" in mistake.rewind_text
    with pytest.raises(KnobelError, match="No mistake"):
        game.rewind()


@pytest.mark.parametrize("seed", range(40))
def test_rewinding_lands_on_the_last_solvable_position_before_the_mistake(seed):
    rng = random.Random(seed)
    puzzle = minimal_puzzle((2, 3), 0) if seed % 2 else make_grid((2, 3), "1-6", share=0.1)
    game = sudoku.Game(puzzle, auto=rng.choice(["off", "naked"]))
    cells = rng.sample([divmod(it, 6) for it, value in enumerate(puzzle.values) if not value], 4)
    solvable = {0}
    while game.moves < 25 or game.current_move in solvable:
        cell, symbol = rng.choice(cells), rng.choice(puzzle.symbols)
        if game.filled_by(cell) == "entry" and rng.random() < 0.7:
            game.erase(cell)
        else:
            rng.choice([game.set, game.remove, game.restore])(cell, symbol)
        if has_solution(game):
            solvable.add(game.current_move)
    mistake = game.rewind()
    assert game.current_move == max(move for move in solvable if move < mistake.move)


def test_a_game_opens_without_spoilers_only_when_asked_to():
    easy = sudoku.parse("1..4\n.41.\n2..3\n.32.")
    assert sudoku.Game(easy).solved
    game = sudoku.Game.without_spoilers(easy)
    assert (game.auto, game.grid) == ("off", easy)
    assert sudoku.Game.without_spoilers(PUZZLE).auto == "naked"


def test_a_position_keeps_clues_and_entries_apart():
    game = sudoku.Game(PUZZLE, auto="off")
    game.set((0, 0), "4")
    assert (game.position.values, game.position.entries) == (PUZZLE.values, (((0, 0), "4"),))
    again = sudoku.Game(game.position, auto="off")
    assert (again.puzzle, again.filled_by((0, 0))) == (PUZZLE, "entry")


def test_a_new_title_is_saved_and_is_no_move():
    game = sudoku.Game(PUZZLE)
    step = game.hint().step
    game.rename("  März\n2006 ")
    assert (sudoku.Game.from_json(game.to_json()).puzzle.title, game.moves) == ("März 2006", 0)
    assert game.apply(step)
    with pytest.raises(KnobelError, match="printable"):
        game.rename("\x1b[2J")
