import json
from dataclasses import replace

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.play.selection_game import SelectionGame

from helpers.support import HEXADOKU, ROOT

PUZZLE = sudoku.parse(HEXADOKU.read_text())
VERSION_2 = ROOT / "tests" / "fixtures" / "game-version-2.json"
VERSION_3 = ROOT / "tests" / "fixtures" / "game-version-3.json"
# All three allow 4, 7 and E.
FIRST, SECOND, THIRD = (0, 0), (0, 2), (1, 0)
GIVEN = (0, 3)


@pytest.fixture
def game():
    return SelectionGame(PUZZLE, auto="off")


def pencilled(game, cell):
    return list(game.pencillings())[cell[0] * game.puzzle.size + cell[1]]


def notes(game, cell):
    return [game.puzzle.symbols[value - 1] for value in pencilled(game, cell).notes]


def test_a_selection_is_one_move_that_passes_over_givens(game):
    assert game.enter([FIRST, GIVEN, (1, 8)], "1")
    assert (game.moves, game.grid[FIRST], game.grid[GIVEN], game.grid[1, 8]) == (1, "1", "C", "1")
    assert not game.enter([FIRST, GIVEN], "1")


def test_a_note_is_completed_before_it_is_rubbed_out(game):
    game.toggle_note([FIRST], "4")
    game.toggle_note([FIRST, SECOND, GIVEN], "4")
    assert [notes(game, cell) for cell in (FIRST, SECOND, GIVEN)] == [["4"], ["4"], []]
    game.toggle_note([FIRST, SECOND], "4")
    assert notes(game, FIRST) == notes(game, SECOND) == []


def test_correcting_an_entry_brings_back_the_notes_that_it_ruled_out(game):
    game.toggle_note([FIRST, SECOND], "4")
    game.enter([THIRD], "4")
    assert notes(game, FIRST) == []
    game.enter([THIRD], "7")
    assert notes(game, FIRST) == notes(game, SECOND) == ["4"]


def test_striking_out_twice_brings_the_candidate_back(game):
    game.toggle_struck([FIRST, SECOND], "e")
    assert "E" not in game.candidates(SECOND)
    assert pencilled(game, SECOND).struck == (PUZZLE.value_of("E"),)
    game.toggle_struck([FIRST, SECOND], "E")
    assert "E" in game.candidates(SECOND)


@pytest.mark.parametrize("tool", [SelectionGame.toggle_note, SelectionGame.toggle_struck])
@pytest.mark.parametrize(("cell", "symbol"), [(FIRST, "C"), (GIVEN, "4")])
def test_pencilling_what_is_no_candidate_is_refused(game, tool, cell, symbol):
    with pytest.raises(KnobelError, match="no candidate here"):
        tool(game, [cell], symbol)
    assert game.moves == 0


def test_clearing_takes_off_one_layer_at_a_time(game):
    game.toggle_struck([FIRST], "E")
    game.toggle_colour([FIRST], 3)
    game.toggle_note([FIRST], "4")
    game.enter([FIRST], "7")
    layers = []
    while game.clear([FIRST]):
        layers.append(game.nodes[game.current_move].kind)
    assert layers == ["erase", "unnote", "paint", "restore"]
    with pytest.raises(KnobelError, match="is a given"):
        game.clear([GIVEN])


def test_notes_and_colours_are_no_mistakes(game):
    for symbol in game.candidates(FIRST):
        game.toggle_note([FIRST], symbol)
    game.toggle_colour([FIRST, GIVEN], 6)
    assert game.mistake() is None


def test_a_copy_is_played_on_its_own(game):
    game.enter([FIRST], "4")
    twin = game.copy()
    twin.undo()
    twin.enter([FIRST], "7")
    twin.mark("other")
    assert (len(game.nodes), game.marks, game.grid[FIRST]) == (2, {}, "4")


def test_grey_cells_can_be_chosen_during_play(game):
    game.toggle_grey(PUZZLE.answer_cells)
    game.toggle_grey([GIVEN, (0, 4)])
    game.solve()
    assert SelectionGame.from_json(game.to_json()).answer == ("C", "2")


def test_a_version_2_file_opens_whole():
    game = SelectionGame.load(VERSION_2)
    assert [it.notes for it in game.pencillings() if it.notes] == [(3,)]
    assert [it.colour for it in game.pencillings() if it.colour] == [5, 5]
    assert json.loads(game.to_json()) == json.loads(VERSION_2.read_text())


def test_the_shell_keeps_notes_and_colours(cli, tmp_path):
    cli("sudoku play", VERSION_2, stdin=f"branches\nset 1 1 2\nsave {tmp_path / 'on.json'}\n")
    game = SelectionGame.load(tmp_path / "on.json")
    assert game.grid[0, 1] == "1"
    assert [it.colour for it in game.pencillings() if it.colour] == [5, 5]


def test_a_game_of_a_puzzle_from_a_picture_opens_again():
    game = SelectionGame(replace(PUZZLE, uncertain=(GIVEN,)))
    assert SelectionGame.from_json(game.to_json()).puzzle == PUZZLE


def test_making_a_cell_grey_is_a_move(game):
    game.toggle_grey([FIRST])
    assert game.puzzle.answer_cells == (FIRST, *PUZZLE.answer_cells)
    game = SelectionGame.from_json(game.to_json())
    assert sudoku.parse(game.to_json().decode()).answer_cells == (FIRST, *PUZZLE.answer_cells)
    game.undo()
    assert game.puzzle == PUZZLE


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("r6c3-r6c1", "r6c4-r6c1"),
        ("r6c1-r6c3", "r6c1-r6c4"),
        ("r7c7,r9c9,r1c1", "r7c7,r9c9,r1c1,r6c4"),
    ],
)
def test_a_new_grey_cell_keeps_the_order_of_the_answer(before, after):
    game = SelectionGame(PUZZLE.with_answer_cells(before))
    first = game.puzzle.answer_cells[0]
    for cell in ((6, 4), first, first):
        game.toggle_grey([cell])
    assert game.puzzle == PUZZLE.with_answer_cells(after)


def test_a_version_3_file_opens_whole():
    game = SelectionGame.load(VERSION_3)
    assert game.puzzle.answer_cells == ((3, 2), (0, 0))
    assert json.loads(game.to_json()) == json.loads(VERSION_3.read_text())
    game.restart()
    assert game.puzzle.answer_cells == ((3, 3), (3, 2))


@pytest.mark.parametrize("way_back", ["toggle", "clear"])
def test_a_struck_candidate_comes_back_from_under_what_auto_fill_placed(way_back):
    game = SelectionGame(PUZZLE)
    opening, cell = game.grid, divmod(game.counts.index(2), 16)
    struck, left = game.candidates(cell)
    game.toggle_struck([cell], struck)
    assert (game.grid[cell], pencilled(game, cell).struck) == (left, (PUZZLE.value_of(struck),))
    with pytest.raises(KnobelError, match="Bring back the candidate"):
        game.erase(cell)
    assert game.toggle_struck([cell], struck) if way_back == "toggle" else game.clear([cell])
    assert (game.grid, game.candidates(cell)) == (opening, [struck, left])


def test_what_follows_from_the_clues_is_not_blamed_on_an_entry():
    game = SelectionGame(sudoku.parse("123.\n....\n....\n...."))
    with pytest.raises(KnobelError, match="from the clues alone"):
        game.clear([(0, 3)])
