"""The C++ kernel against SAT. test_kernel_builds.py runs this file under the sanitizers too."""

import random
import threading
from dataclasses import replace
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import sudoku
from knobel.sudoku.shape import shapes_of_size

from helpers.support import is_solution, make_grid

_kernel = pytest.importorskip("knobel._kernel", reason="installed without the kernel")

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


def search_on_every_path(grid, limit, excluded=()):
    """Every instruction set must search alike, down to which solution comes first."""
    (found,) = {
        _kernel.search(*grid.box, grid.values, excluded, limit, 60, int, name)
        for name in _kernel.instruction_sets()
    }
    count, first, timed_out = found
    assert not timed_out
    assert is_solution(replace(grid, values=first), grid) if count else first is None
    return count


@settings(max_examples=200)
@given(puzzles())
def test_every_path_agrees_with_sat(grid):
    assert search_on_every_path(grid, 12) == sudoku.count(grid, limit=12, engine="sat").count


@settings(max_examples=30)
@given(puzzles())
def test_the_engines_agree_on_the_grey_cells(grid):
    by_kernel, by_sat = (sudoku.solve(grid, engine=engine) for engine in ("kernel", "sat"))
    assert (by_kernel.status, by_kernel.answer_unique) == (by_sat.status, by_sat.answer_unique)


def thinned(full):
    values = bytearray(full.values)
    for cell in random.Random(1).sample(range(len(values)), len(values)):
        clue, values[cell] = values[cell], 0
        if search_on_every_path(replace(full, values=bytes(values)), 1, [(cell, clue)]):
            values[cell] = clue
    return replace(full, values=bytes(values))


@pytest.mark.parametrize("box", SMALL_BOXES)
def test_puzzles_that_take_many_guesses(box):
    grid = thinned(make_grid(box, f"1-{box[0] * box[1]}", share=1))
    assert search_on_every_path(grid, 2) == 1
    solution = sudoku.solve(grid, engine="sat")
    assert solution.status == "unique"
    blank = grid.values.rindex(0)
    assert search_on_every_path(grid, 2, [(blank, solution.solution.values[blank])]) == 0


def test_the_deepest_search_and_a_long_count():
    assert search_on_every_path(EMPTY, 5000) == 5000
    assert search_on_every_path(make_grid((2, 2), "1-4", share=0), 1000) == 288


def test_several_grids_in_one_call():
    grids = [make_grid(seed=seed, share=0.5).values for seed in range(20)]
    alone = [_kernel.search(4, 4, values, (), 2, inf, int, "baseline") for values in grids]
    assert _kernel.search_each(4, 4, grids, 2, inf, inf, int, "baseline") == alone
    assert _kernel.search_each(4, 4, grids, 2, inf, 0, int, "baseline") == alone[:1]
    assert _kernel.search_each(4, 4, [], 2, inf, inf, int, "baseline") == []
    with pytest.raises(ValueError, match="one byte for each cell"):
        _kernel.search_each(4, 4, [*grids, b"short"], 2, inf, inf, int, "baseline")


def test_an_exception_from_the_report_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        _kernel.search(4, 4, EMPTY.values, (), 10**15, inf, lambda _count: 1 / 0, "baseline")


def test_the_kernel_lets_other_threads_run():
    started, other_thread_ran = threading.Event(), threading.Event()

    def other_thread():
        started.wait()
        other_thread_ran.set()

    thread = threading.Thread(target=other_thread)
    thread.start()
    started.set()
    # `int` is no Python code, so the lock changes hands only if the kernel releases it.
    _kernel.search(4, 4, EMPTY.values, (), 10**15, 0.3, int, "baseline")
    assert other_thread_ran.is_set()
    thread.join()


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
        {"instruction_set": "mmx"},
    ],
)
def test_the_kernel_validates_its_arguments(changes):
    good = {"box_rows": 2, "box_columns": 2, "values": bytes(16), "excluded": []}
    good |= {"limit": 1, "seconds": inf, "report": int, "instruction_set": "baseline"}
    assert _kernel.search(**good)[0] == 1
    with pytest.raises(ValueError, match=r"box|value|outside|limit|seconds|lacks"):
        _kernel.search(**good | changes)
