import json
from dataclasses import replace

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.play.worksheet import Worksheet

from helpers.support import HEXADOKU, ROOT

PUZZLE = sudoku.parse(HEXADOKU.read_text())
VERSION_2 = ROOT / "tests" / "fixtures" / "game-version-2.json"
# All three allow 4, 7 and E.
FIRST, SECOND, THIRD = (0, 0), (0, 2), (1, 0)
GIVEN = (0, 3)


@pytest.fixture
def game():
    return Worksheet(PUZZLE, auto="off")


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


@pytest.mark.parametrize("tool", [Worksheet.toggle_note, Worksheet.toggle_struck])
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
    assert Worksheet.from_json(game.to_json()).answer == ("C", "2")


def test_a_version_2_file_opens_whole():
    game = Worksheet.load(VERSION_2)
    assert [it.notes for it in game.pencillings() if it.notes] == [(3,)]
    assert [it.colour for it in game.pencillings() if it.colour] == [5, 5]
    assert json.loads(game.to_json()) == json.loads(VERSION_2.read_text())


def test_the_shell_keeps_notes_and_colours(cli, tmp_path):
    cli("sudoku play", VERSION_2, stdin=f"branches\nset 1 1 2\nsave {tmp_path / 'on.json'}\n")
    game = Worksheet.load(tmp_path / "on.json")
    assert game.grid[0, 1] == "1"
    assert [it.colour for it in game.pencillings() if it.colour] == [5, 5]


def test_a_game_of_a_puzzle_from_a_picture_opens_again():
    game = Worksheet(replace(PUZZLE, uncertain=(GIVEN,)))
    assert Worksheet.from_json(game.to_json()).puzzle == PUZZLE
