"""Puzzles as scripts, web pages and other apps save them."""

import io
import json
import textwrap

import numpy as np
import pytest

from knobel import sudoku

from helpers.layouts import read_all
from helpers.support import as_line

PUZZLE = sudoku.parse(
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
)
SOLUTION = sudoku.solve(PUZZLE).solution
CLUES, FULL = np.asarray(PUZZLE).tolist(), np.asarray(SOLUTION).tolist()
MASK = [bool(value) for value in PUZZLE.values]


def lines(pattern, separator, blank, rows=CLUES):
    cells = (separator.join(str(value or blank) for value in row) for row in rows)
    return "".join(pattern.format(row) + "\n" for row in cells)


def only_grid(text):
    (grid,), errors = read_all(text)
    assert not errors
    return grid


def is_refused(text):
    grids, errors = read_all(text)
    return bool(errors) and not grids


def saved_by_numpy():
    file = io.StringIO()
    np.savetxt(file, CLUES)
    return file.getvalue()


CLEAN_FILES = {
    "Python": "grid = [\n" + lines("    [{}],", ", ", "None") + "]",
    "JavaScript": "const grid = [\n" + lines("  [{}],", ", ", "null") + "];",
    "MATLAB": "A = [" + lines("{};", " ", "NaN") + "];",
    "R": "m <- matrix(c(\n" + lines("{},", ",", "NA") + "), nrow=9, byrow=TRUE)",
    "YAML": "grid:\n" + lines("  - [{}]", ", ", 0),
    "savetxt": saved_by_numpy(),
    "solution first": f"solution,puzzle\n{as_line(SOLUTION)},{as_line(PUZZLE)}",
    "link": f"https://example.org/?solution={as_line(SOLUTION)}&puzzle={as_line(PUZZLE)}",
    "German keys": json.dumps({"Lösung": FULL, "Rätsel": CLUES}),
}


@pytest.mark.parametrize("name", CLEAN_FILES)
def test_the_puzzle_is_read_without_a_note(name):
    grid = only_grid(CLEAN_FILES[name])
    assert (grid.values, grid.assumptions) == (PUZZLE.values, ())


def markdown(rows):
    return "|   " * 9 + "|\n" + "|---" * 9 + "|\n" + lines("| {} |", " | ", " ", rows)


def test_an_empty_header_does_not_silently_replace_a_missing_row():
    assert only_grid(markdown(CLUES)).assumptions == ()
    assert "Is a row missing?" in only_grid(markdown(CLUES[1:])).assumptions[0]


def test_an_empty_row_does_not_replace_a_damaged_last_row():
    rows = [*CLUES[:-1], CLUES[-1][1:]]
    assert is_refused(markdown(rows))
    assert is_refused(lines("{}", ",", "", [[0] * 9, *rows]))


def labelled(rows):
    packed = lines("{}", "", ".", rows).split()
    texts = (" | ".join(map(" ".join, textwrap.wrap(row, 3))) for row in packed)
    return "\n".join(f"{label} | {text}" for label, text in zip("abcdefghi", texts, strict=True))


def test_a_cell_after_the_last_bar_is_no_remark():
    assert only_grid(labelled(CLUES)).values == PUZZLE.values
    assert is_refused(labelled([[0, *CLUES[0]], *CLUES[1:]]))


@pytest.mark.parametrize(
    "hidden",
    [
        '<td><span style="display: none"><b>{}</b></span></td>',
        "<td><div hidden>{}</div>",
        '<td style="visibility:hidden">{}',
        '<td><input hidden value="{}"></td>',
    ],
)
def test_what_a_web_page_hides_in_a_cell_is_no_clue(hidden):
    shown = "<td><i hidden>?</i>{}</td>"
    rows = (
        "".join((shown if clue else hidden).format(it) for clue, it in zip(*pair, strict=True))
        for pair in zip(CLUES, FULL, strict=True)
    )
    assert only_grid(f"<table><tr>{'<tr>'.join(rows)}</table>").values == PUZZLE.values


@pytest.mark.parametrize(
    "mask", [MASK[1:], [None, *MASK[1:]], [index for index, clue in enumerate(MASK) if clue]]
)
def test_a_mask_that_cannot_be_used_gets_a_note(mask):
    grid = only_grid(json.dumps({"board": FULL, "fixed": mask}))
    assert "'fixed' is not used" in grid.assumptions[0]


CELLS = [
    {"row": index // 9, "col": index % 9, "value": value, "isGiven": MASK[index]}
    for index, value in enumerate(SOLUTION.values)
]


@pytest.mark.parametrize("cells", [CELLS, [CELLS[at : at + 9] for at in range(0, 81, 9)]])
def test_cells_may_be_objects(cells):
    grid = only_grid(json.dumps({"cells": cells}))
    assert grid.values == PUZZLE.values
    assert len(grid.entries) == MASK.count(False)


def test_cell_objects_must_be_complete_and_in_order():
    assert is_refused(json.dumps(CELLS[1:]))
    assert is_refused(json.dumps(sorted(CELLS, key=lambda cell: cell["col"])))


def test_records_with_a_value_are_no_cells():
    grids, errors = read_all(json.dumps([{"puzzle": CLUES, "value": 3}] * 16))
    assert (len(grids), errors) == (16, [])
