import itertools
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import KnobelError, sudoku
from knobel.sudoku.search import kernel
from knobel.sudoku.shape import shapes_of_size

from support import is_solution, make_grid

needs_kernel = pytest.mark.skipif(not kernel.AVAILABLE, reason="installed without the kernel")
engines = pytest.mark.parametrize("engine", [pytest.param("kernel", marks=needs_kernel), "sat"])

SMALL_BOXES = [(s.box_rows, s.box_columns) for size in range(17) for s in shapes_of_size(size)]
EMPTY = make_grid(share=0)


@st.composite
def puzzles(draw):
    """With no solution, one or many."""
    box = draw(st.sampled_from(SMALL_BOXES))
    size = box[0] * box[1]
    share = draw(st.sampled_from([0, 0.2, 0.4, 0.5, 0.6, 0.8, 1]))
    grid = make_grid(box, f"1-{size}", share=share, seed=draw(st.integers(0, 10_000)))
    values = bytearray(grid.values)
    for _change in range(draw(st.integers(0, 2))):
        cell = draw(st.integers(0, size * size - 1))
        free = set(range(1, size + 1)) - {values[peer] for peer in grid.shape.peers[cell]}
        values[cell] = draw(st.sampled_from(sorted(free) or [1]))
    return replace(grid, values=bytes(values), answer_cells=((0, 0), (size - 1, 1)))


@needs_kernel
@settings(max_examples=400)
@given(puzzles())
def test_kernel_and_sat_agree(grid):
    by_kernel, by_sat = (sudoku.solve(grid, engine=engine) for engine in ("kernel", "sat"))
    assert (by_kernel.status, by_kernel.answer_unique) == (by_sat.status, by_sat.answer_unique)
    for result in (by_kernel, by_sat):
        assert result.status == "none" or is_solution(result.solution, grid)
    assert sudoku.count(grid, limit=20, engine="kernel") == sudoku.count(
        grid, limit=20, engine="sat"
    )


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


@needs_kernel
def test_the_kernel_lets_other_threads_run():
    from knobel import _kernel

    started, other_thread_ran = threading.Event(), threading.Event()

    def other_thread():
        started.wait()
        other_thread_ran.set()

    thread = threading.Thread(target=other_thread)
    thread.start()
    started.set()
    # `int` is no Python code, so the lock changes hands only if the kernel releases it.
    _kernel.search(4, 4, EMPTY.values, (), 10**15, 0.3, int)
    assert other_thread_ran.is_set()
    thread.join()


@needs_kernel
@pytest.mark.parametrize(
    "changes",
    [
        {"box_rows": 1},
        {"box_rows": -2, "box_columns": -2},
        {"box_rows": 5, "box_columns": 5, "values": bytes(625)},
        {"values": bytes(15)},
        {"values": bytes([5] * 16)},
        {"excluded": [(16, 1)]},
        {"excluded": [(0, 0)]},
        {"limit": 0},
        {"seconds": nan},
    ],
)
def test_the_kernel_validates_its_arguments(changes):
    from knobel import _kernel

    good = {"box_rows": 2, "box_columns": 2, "values": bytes(16), "excluded": []}
    good |= {"limit": 1, "seconds": inf, "report": int}
    assert _kernel.search(**good)[0] == 1
    with pytest.raises(ValueError, match=r"box|value|outside|limit|seconds"):
        _kernel.search(**good | changes)


@pytest.mark.parametrize("options", [{"timeout": -1}, {"timeout": nan}, {"engine": "dlx"}])
def test_bad_options(options):
    with pytest.raises(KnobelError):
        sudoku.solve(EMPTY, **options)


def test_the_kernel_cannot_be_forced_onto_a_large_grid():
    with pytest.raises(KnobelError, match="auto or sat"):
        sudoku.solve(make_grid((5, 5), "A-Y"), engine="kernel")


@pytest.mark.parametrize("make_executor", [ThreadPoolExecutor, ProcessPoolExecutor])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_solve_many_keeps_the_order(make_executor):
    grids = [make_grid(seed=seed, share=0.6) for seed in range(150)]
    with make_executor(2) as executor:
        assert list(sudoku.solve_many(grids, executor=executor)) == list(sudoku.solve_many(grids))


def test_solve_many_is_lazy():
    endless = itertools.repeat(make_grid(share=0.9))
    assert next(sudoku.solve_many(endless)).status == "unique"
    with ThreadPoolExecutor(2) as executor:
        assert next(sudoku.solve_many(endless, executor=executor)).status == "unique"


def test_results_before_a_bad_entry_are_not_lost():
    def entries():
        yield from [EMPTY] * 3
        raise KnobelError("bad")

    results = []
    with ThreadPoolExecutor(2) as executor, pytest.raises(KnobelError):
        results.extend(sudoku.solve_many(entries(), executor=executor))
    assert len(results) == 3


def test_grids_are_values():
    grid = make_grid()
    assert {grid} == {pickle.loads(pickle.dumps(grid))}
    assert grid[0, 0] == grid.cells[0]
    with pytest.raises(KnobelError):
        replace(grid, values=bytes([17] * 256))
