"""Faults that users met in other tools, in solving and in reading."""

from dataclasses import replace

import pytest

from knobel import KnobelError, sudoku

from helpers.support import HEXADOKU, as_rows, is_solution, make_grid

engines = pytest.mark.parametrize("engine", ["auto", "sat"])


def orientations(grid):
    size = grid.size
    for _turn in range(4):
        turned = (grid.values[(size - 1 - c) * size + r] for r in range(size) for c in range(size))
        grid = replace(grid, values=bytes(turned))
        yield grid
        yield replace(grid, values=b"".join(grid.values[c::size] for c in range(size)))


def with_clues(box, clues):
    size = box * box
    values = bytearray(size * size)
    for (row, column), value in clues.items():
        values[row * size + column] = value
    return replace(make_grid((box, box), f"1-{size}", share=0), values=bytes(values))


def crowded_row(box):
    """Outside its first box, the top row has no room for one more symbol than fits in that box."""
    return with_clues(
        box,
        {
            (1 + (stack + value) % (box - 1), stack * box + value % box): value + 1
            for stack in range(1, box)
            for value in range(box + 1)
        },
    )


@engines
@pytest.mark.parametrize("box", [4, 5])
def test_a_sparse_grid_without_a_solution_is_settled_in_every_orientation(box, engine):
    for grid in orientations(crowded_row(box)):
        result = sudoku.solve(grid, engine=engine, timeout=5)
        assert (result.status, result.conflicts) == ("none", ())


@engines
@pytest.mark.parametrize("box", [3, 4])
def test_a_sparse_grid_with_solutions_is_settled_in_every_orientation(box, engine):
    size = box * box
    for grid in orientations(with_clues(box, {(size - 1, c): size - c for c in range(size)})):
        result = sudoku.solve(grid, engine=engine, timeout=5)
        assert result.status == "multiple"
        assert is_solution(result.solution, grid)


@engines
@pytest.mark.parametrize("other", [(0, 15), (15, 0), (3, 3)])
def test_two_equal_givens_give_no_solution_and_are_named(other, engine, cli):
    grid = with_clues(4, {(0, 0): 7, other: 7})
    result = sudoku.solve(grid, engine=engine)
    assert (result.status, result.solution, result.conflicts) == ("none", None, (((0, 0), other),))
    run = cli("sudoku solve - --engine", engine, stdin=sudoku.convert(grid))
    assert f"r1c1 and r{other[0] + 1}c{other[1] + 1} both hold 7" in run.out


@engines
def test_a_cell_without_a_candidate_gives_no_solution(engine):
    grid = with_clues(3, {(0, column): column + 1 for column in range(8)} | {(5, 8): 9})
    assert sudoku.solve(grid, engine=engine).status == "none"


def test_a_grid_pasted_from_a_forum_loads():
    pasted = """Can anyone help? I am stuck here:
    [code]
     *-----------*
     |1 . | . 4|
     |. 4 | 1 .|
     |----+----|
     |2 . | . 3|
     |. 3 | 2 .|
     *-----------*
    [/code]
    """
    assert as_rows(sudoku.parse(pasted.replace(" ", "\xa0"))) == "1..4\n.41.\n2..3\n.32.\n"


def test_zero_is_a_symbol_in_a_hexadoku():
    grid = sudoku.parse(HEXADOKU.read_text())
    assert "0" in grid.cells
    assert sudoku.solve(grid).status == "unique"


def test_letters_are_never_skipped():
    assert sudoku.parse(as_rows(make_grid())).size == 16
    with pytest.raises(KnobelError, match="'Q'"):
        sudoku.parse("Q" + as_rows(make_grid((3, 3), "1-9"))[1:])
