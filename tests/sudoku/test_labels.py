from dataclasses import replace

import pytest

from knobel import KnobelError, sudoku

from helpers.support import HEXADOKU

PUZZLE = sudoku.parse(HEXADOKU.read_text())


def test_labels_from_one_hold_only_inside_the_block():
    with sudoku.labels_from(1):
        assert PUZZLE.cell_name((0, 15)) == "r1c16"
        assert PUZZLE.with_answer_cells("r1c15-r1c16").answer_cells == ((0, 14), (0, 15))
    assert PUZZLE.cell_name((0, 15)) == "r0cF"


def test_files_mean_the_same_whatever_the_labels():
    text = sudoku.convert(PUZZLE)
    with sudoku.labels_from(1):
        assert (sudoku.convert(PUZZLE), sudoku.parse(text)) == (text, PUZZLE)


def test_entries_are_on_the_board_but_are_no_clues():
    position = replace(PUZZLE, entries=(((0, 0), "4"),))
    assert position.board == bytes([5]) + PUZZLE.values[1:]
    assert sudoku.solve(position).status == "unique"


@pytest.mark.parametrize("entry", [((0, 3), "4"), ((0, 16), "4"), ((0, 0), "G"), ((0, 0), None)])
def test_an_entry_is_a_symbol_in_a_free_cell(entry):
    with pytest.raises(KnobelError, match="An entry must"):
        replace(PUZZLE, entries=(entry,))
