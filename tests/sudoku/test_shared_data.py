"""Other people's puzzles and files, with their answers."""

import json
import re

import pytest

from knobel import sudoku

from helpers.support import is_solution, shared

SECONDS_PER_PUZZLE = 60
STATUS = {"0": "none", "1": "unique", "2": "multiple"}


@pytest.mark.slow
def test_every_set_gets_the_listed_status_and_solution():
    paths = sorted(shared("sudoku/sets").glob("*.txt"))
    assert paths
    for path in paths:
        results = sudoku.solve_many(sudoku.read(path), timeout=SECONDS_PER_PUZZLE)
        for line, result in zip(path.read_text().splitlines(), results, strict=True):
            puzzle, count, *solution = line.split("\t")
            assert sudoku.convert(result.puzzle, to="line") == puzzle
            assert result.status == STATUS[count], result.puzzle.origin
            if solution:
                assert sudoku.convert(result.solution, to="line") == solution[0]
            elif count == "2":
                assert is_solution(result.solution, result.puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "sat"])
@pytest.mark.parametrize("name", ["counted9_tdoku", "counted16_coursework"])
def test_exact_counts(name, engine):
    grids = list(sudoku.read(shared(f"sudoku/sets/{name}.txt")))
    labels = shared(f"sudoku/sets/{name}.labels.tsv").read_text()
    counts = re.findall(r"^(\d+)\t.*exact solution count (\d+)", labels, re.MULTILINE)
    assert counts
    for line, count in counts:
        result = sudoku.count(grids[int(line) - 1], engine=engine)
        assert (result.count, result.complete) == (int(count), True)


def test_every_file_gets_what_it_must():
    for name, expected in json.loads(shared("sudoku/files/expected.json").read_text()).items():
        errors = []
        grids = list(sudoku.read(shared(f"sudoku/files/{name}"), on_error=errors.append))
        if grids or expected["must"] == "read":
            assert [list(grid.values) for grid in grids] == expected["puzzles"], name
            alphabet = tuple(symbol.upper() for symbol in expected["alphabet"])
            assert {grid.symbols for grid in grids} == {alphabet}, name
        if expected["must"] == "read":
            assert errors == [], name
        elif expected["must"] == "refuse":
            assert [bool(error.place.line) for error in errors] == [True], name
