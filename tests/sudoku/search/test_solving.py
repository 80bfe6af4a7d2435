import pickle
from dataclasses import replace
from math import nan

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.search import kernel

from helpers.support import is_solution, make_grid

needs_kernel = pytest.mark.skipif(not kernel.AVAILABLE, reason="installed without the kernel")
engines = pytest.mark.parametrize("engine", [pytest.param("kernel", marks=needs_kernel), "sat"])

EMPTY = make_grid(share=0)


@engines
def test_counting(engine):
    empty = sudoku.parse("." * 16)
    assert sudoku.count(empty, engine=engine) == sudoku.CountResult(count=288, complete=True)
    assert sudoku.count(empty, engine=engine, limit=10**30).count == 288
    assert sudoku.count(empty, engine=engine, limit=5) == sudoku.CountResult(
        count=5, complete=False
    )


@pytest.mark.parametrize("box", [(3, 6), (5, 4), (5, 5), (6, 6)])
@pytest.mark.parametrize("share", [0, 0.7])
def test_large_grids(box, share):
    grid = make_grid(box, f"1-{box[0] * box[1]}", share=share)
    assert is_solution(sudoku.solve(grid, timeout=60).solution, grid)


@engines
def test_whether_the_answer_is_the_same_in_every_solution(engine):
    # The 1 and 2 in the first two columns can swap.
    grid = sudoku.parse("..34\n34.2\n..43\n4321")
    settled = sudoku.solve(grid.with_answer_cells("r2c3-r2c4"), engine=engine)
    assert (settled.status, settled.answer, settled.answer_unique) == ("multiple", ("1", "2"), True)
    assert sudoku.solve(grid.with_answer_cells("r2c3,r1c1"), engine=engine).answer_unique is False


@engines
def test_a_count_gives_up_at_its_timeout(engine):
    result = sudoku.count(EMPTY, limit=10**15, timeout=0.1, engine=engine)
    assert result.timed_out
    assert not result.complete


@engines
def test_progress_is_reported_and_can_cancel(engine):
    def cancel(count):
        raise InterruptedError(count)

    with pytest.raises(InterruptedError) as stop:
        sudoku.count(EMPTY, limit=10**15, engine=engine, progress=cancel)
    assert stop.value.args[0] > 0


@pytest.mark.parametrize("options", [{"timeout": -1}, {"timeout": nan}, {"engine": "dlx"}])
def test_bad_options(options):
    with pytest.raises(KnobelError):
        sudoku.solve(EMPTY, **options)


def test_an_install_without_the_kernel_refuses_to_use_it(monkeypatch):
    monkeypatch.setattr("knobel.sudoku.search.kernel.AVAILABLE", False)
    with pytest.raises(KnobelError, match="auto or sat"):
        sudoku.solve(make_grid(), engine="kernel")


def test_grids_are_values():
    grid = make_grid()
    assert {grid} == {pickle.loads(pickle.dumps(grid))}
    assert grid[0, 0] == grid.cells[0]
    with pytest.raises(KnobelError):
        replace(grid, values=bytes([17] * 256))
