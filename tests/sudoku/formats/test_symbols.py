from dataclasses import replace

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.alphabets import alphabet_name, parse_alphabet

from helpers.support import as_line, as_rows, make_grid


def without(grid, symbol):
    value = grid.symbols.index(symbol) + 1
    return replace(grid, values=grid.values.replace(bytes([value]), b"\0"))


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("0-f", "0123456789ABCDEF"),
        ("1-G", "123456789ABCDEFG"),
        ("1-9A-P", "123456789ABCDEFGHIJKLMNOP"),
        ("1-12", [str(number) for number in range(1, 13)]),
        ("w, o, r, d", "WORD"),
        ("1234", "1234"),
    ],
)
def test_alphabet_names(name, symbols):
    assert parse_alphabet(name) == tuple(symbols)
    assert parse_alphabet(alphabet_name(tuple(symbols))) == tuple(symbols)


@pytest.mark.parametrize("name", ["", "F-0", "1-7", "1-49", "1123", "12.4", "=1,2,3,4"])
def test_bad_alphabets_are_refused(name):
    with pytest.raises(KnobelError):
        parse_alphabet(name)


def test_a_clear_alphabet_needs_no_note():
    assert sudoku.parse(as_rows(make_grid())).assumptions == ()


def test_only_1_to_f_is_taken_as_a_hexadoku_with_a_note():
    puzzle = without(make_grid(), "0")
    grid = sudoku.parse(as_rows(puzzle))
    assert grid == puzzle
    assert "0-F" in grid.assumptions[0]


def test_symbols_overrides_the_guess():
    puzzle = without(make_grid(symbols="1-G"), "G")
    grid = sudoku.parse(as_rows(puzzle), symbols="1-g")
    assert (grid, grid.assumptions) == (puzzle, ())


def test_many_zeros_are_blanks():
    puzzle = without(make_grid(symbols="1-G"), "G")
    grid = sudoku.parse(as_rows(puzzle, "0"))
    assert grid == puzzle
    assert "1-G" in grid.assumptions[0]


def test_a_doubled_zero_in_a_hexadoku_is_a_clash():
    grid = sudoku.parse("00" + as_line(make_grid())[2:])
    assert ((0, 0), (0, 1)) in sudoku.solve(grid).conflicts


def test_a_g_among_zeros_and_dots_is_refused():
    with pytest.raises(KnobelError, match="'G' in row 1, column 1"):
        sudoku.parse("G" + as_line(make_grid())[1:])


def test_a_collection_keeps_its_alphabet(cli):
    first = make_grid(symbols="1-G")
    run = cli("sudoku convert - --json", stdin=f"{as_line(first)}\n{as_line(without(first, 'G'))}")
    assert [record["symbols"][-1] for record in run.records] == ["G", "G"]
    assert "line 2: The symbols are taken as 1-G" in run.err


def test_a_word_as_the_alphabet():
    puzzle = make_grid((3, 3), "WORKSHAPE")
    assert sudoku.parse(as_rows(puzzle), symbols="workshape") == puzzle
    assert sudoku.parse(sudoku.convert(puzzle)) == puzzle


def test_x_is_a_blank_only_where_it_is_the_one_mark():
    puzzle = make_grid((3, 3), "1-9")
    assert sudoku.parse(as_rows(puzzle, "x")) == puzzle
    with pytest.raises(KnobelError, match="'X'"):
        sudoku.parse(as_rows(puzzle).replace(".", "x", 1))


def test_mixed_blanks_are_read_with_a_note():
    puzzle = make_grid((3, 3), "1-9")
    grid = sudoku.parse(as_rows(puzzle).replace(".", "0", 20))
    assert grid == puzzle
    assert "'.', '0'" in grid.assumptions[0]


def test_tall_boxes_from_bars_from_a_heading_and_from_the_clues():
    puzzle = make_grid((3, 2), "1-6", share=0.7)
    assert sudoku.parse(str(puzzle)) == puzzle
    assert sudoku.parse("3\n2\n" + as_rows(puzzle)).assumptions == ()
    guessed = sudoku.parse(as_rows(puzzle))
    assert guessed == puzzle
    assert "3x2" in guessed.assumptions[0]
    assert sudoku.parse(as_rows(puzzle), box=(2, 3)).box == (2, 3)


@pytest.mark.parametrize("options", [{"box": "2x3"}, {"symbols": "1-9"}, {"box": "1x16"}])
def test_options_that_do_not_fit_are_refused(options):
    with pytest.raises(KnobelError):
        sudoku.parse(as_rows(make_grid()), **options)


@pytest.mark.parametrize(
    ("symbols", "text", "cells"),
    [
        ("0-F", "r6c9-r6cB", ((6, 9), (6, 10), (6, 11))),
        ("0-F", "RCCC, r0c0 - c1", ((12, 12), (0, 0), (0, 1))),
        ("1-G", "r16c1-r15c1", ((15, 0), (14, 0))),
    ],
)
def test_grey_cells_use_the_labels_that_people_see(symbols, text, cells):
    assert make_grid(symbols=symbols).with_answer_cells(text).answer_cells == cells


@pytest.mark.parametrize("text", ["r6c10", "r1c1-r2c2", "six", ""])
def test_bad_grey_cells_are_refused(text):
    with pytest.raises(KnobelError):
        make_grid().with_answer_cells(text)
