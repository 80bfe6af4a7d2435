"""Every solution once: from Python, and from `solve --all`."""

import time
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import KnobelError, sudoku

from helpers.support import HEXADOKU, as_line, is_solution, make_grid

EMPTY_4 = make_grid((2, 2), "1-4", share=0)
FOUR_SOLUTIONS = "1234\n3412\n....\n....\n"


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_the_288_grids_of_size_four(engine):
    found = list(sudoku.solutions(EMPTY_4, engine=engine))
    assert len(found) == len(set(found)) == 288
    assert all(is_solution(grid, EMPTY_4) for grid in found)


@settings(max_examples=40)
@given(st.sampled_from([(2, 3), (3, 3), (4, 4)]), st.integers(30, 70), st.integers(0, 999))
def test_there_are_as_many_as_count_says(box, percent, seed):
    grid = make_grid(box, f"1-{box[0] * box[1]}", share=percent / 100, seed=seed)
    found = list(sudoku.solutions(grid, limit=60))
    assert len(found) == len(set(found)) == sudoku.count(grid, limit=60).count
    assert all(is_solution(solution, grid) for solution in found)


def test_it_is_lazy_and_knows_when_there_are_none():
    empty = make_grid(share=0)
    assert is_solution(next(sudoku.solutions(empty, limit=10**30)), empty)
    assert list(sudoku.solutions(replace(EMPTY_4, values=b"\1\1" + bytes(14)))) == []


def test_bad_arguments_are_refused_at_the_call():
    for options in ({"limit": 0}, {"timeout": -1}, {"engine": "steam"}):
        with pytest.raises(KnobelError):
            sudoku.solutions(EMPTY_4, **options)
    with pytest.raises(KnobelError):
        sudoku.solutions("1234")


def test_a_timeout_raises():
    with pytest.raises(TimeoutError):
        next(sudoku.solutions(EMPTY_4, timeout=0))


def test_solve_all_prints_one_object_a_solution(cli):
    run = cli("sudoku solve - --all --json --answer r3c1", stdin=FOUR_SOLUTIONS)
    assert (run.status, "Solutions: 4\n" in run.err) == (1, True)
    assert len({tuple(record["solution"]) for record in run.records}) == len(run.records) == 4
    assert all(record["answer"] == [record["solution"][8]] for record in run.records)


def test_what_solve_all_prints_reads_back(cli):
    for to in ("grid", "line", "csv"):
        printed = cli(f"sudoku solve - --all --to {to}", stdin=FOUR_SOLUTIONS).out
        assert len(set(cli("sudoku convert - --to line", stdin=printed).out.split())) == 4


@pytest.mark.parametrize(("limit", "is_cut"), [(3, True), (4, False)])
def test_the_limit_is_mentioned_only_if_it_cut_something_off(cli, limit, is_cut):
    run = cli(f"sudoku solve - --all --limit {limit} --to line", stdin=FOUR_SOLUTIONS)
    assert (len(run.out.split()), "at the limit" in run.err) == (limit, is_cut)


def test_with_one_solution_or_none_it_is_plain_solve(cli):
    assert cli("sudoku solve --all", HEXADOKU) == cli("sudoku solve", HEXADOKU)
    assert cli("sudoku solve - --all --json", stdin="11" + "." * 14).record["status"] == "none"
    assert cli("sudoku solve --limit 2", HEXADOKU).status == 2


def test_solve_all_keeps_what_it_found_before_the_timeout(cli, monkeypatch):
    ticks = iter(range(int(time.monotonic()), 10**12))
    monkeypatch.setattr("knobel.sudoku.search.solving.monotonic", lambda: next(ticks))
    run = cli("sudoku solve - --all --timeout 200 --to line", stdin=as_line(EMPTY_4))
    assert (run.status, "gave up" in run.err) == (3, True)
    assert 0 < len(run.out.split()) < 288
