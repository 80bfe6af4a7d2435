import subprocess

import pytest

from knobel import sudoku

from helpers.support import KNOBEL

GENERATE = "sudoku generate --jobs 1 --seed 5"


def test_level_number_and_grey_cells_survive_a_pipe(cli):
    expected = list(sudoku.generate(level="easy", answer_cells=True, count=2, seed=5))
    for flag in ("--to grid", "--json"):
        made = cli(f"{GENERATE} --level easy --answer-cells --count 2 {flag}")
        assert (made.status, made.err) == (0, "")
        passed_on = cli("sudoku convert -", stdin=made.out)
        assert passed_on.err == ""
        assert [sudoku.parse(text) for text in passed_on.out.split("\n\n")] == expected
    assert [grid.title for grid in expected] == ["Hexadoku 1", "Hexadoku 2"]


def test_the_record_has_the_solution(cli):
    made = cli(f"{GENERATE} --json")
    assert made.record["symbols"] == list("0123456789ABCDEF")
    assert made.record["solution"] == sudoku.solve(sudoku.parse(made.out)).solution.cells


@pytest.mark.parametrize("to", ["line", "csv", "solo"])
def test_other_formats_read_back(cli, to):
    assert (
        sudoku.parse(cli(f"{GENERATE} --to {to}").out).values
        == next(sudoku.generate(seed=5)).values
    )


def test_a_seed_gives_the_same_output_in_several_processes(cli):
    arguments = "sudoku generate --seed 5 --size 12 --level medium --count 5"
    parallel = subprocess.run(
        [*KNOBEL, *arguments.split(), "--jobs", "3"], capture_output=True, text=True, check=True
    )
    assert parallel.stdout == cli(f"{arguments} --jobs 1").out


def test_an_impossible_order_gets_a_reason(cli):
    refused = cli(f"{GENERATE} --size 4 --level extreme --lang de")
    assert (refused.status, refused.out) == (2, "")
    assert "Jedes 4x4-Rätsel ist leicht" in refused.err


def test_each_puzzle_that_times_out_is_reported_in_its_place(cli):
    late = cli(f"{GENERATE} --count 2 --timeout 0 --json")
    assert (late.status, late.records) == (3, [{"status": "timeout"}] * 2)
