import subprocess

import pytest

from knobel import sudoku

from helpers.support import KNOBEL, ROOT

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


def test_the_recorded_seed_makes_the_puzzle_again(cli):
    record = cli("sudoku generate --size 9 --json").record
    assert cli(f"sudoku generate --size 9 --json --seed {record['seed']}").record == record


def test_a_mask_comes_from_a_file_and_a_fault_names_it(cli, tmp_path):
    heart = ROOT / "examples" / "heart.txt"
    record = cli(f"{GENERATE} --json --mask", heart).record
    assert [bool(it) for it in record["puzzle"]] == [it == "#" for it in heart.read_text().split()]
    (tmp_path / "bad.txt").write_text(heart.read_text().replace("#", "", 1))
    assert (
        "bad.txt, line 2: The mask has 16 rows"
        in cli(f"{GENERATE} --mask", tmp_path / "bad.txt").err
    )


def test_an_odd_number_of_clues_gives_up_only_the_default_symmetry(cli):
    assert sum(map(bool, cli(f"{GENERATE} --json --clues 121").record["puzzle"])) == 121
    assert cli(f"{GENERATE} --clues 121 --symmetry half-turn").status == 2


@pytest.mark.parametrize(("name", "start"), [("a.txt", "# "), ("a.jsonl", '{"'), ("a.svg", "<svg")])
def test_the_name_of_the_output_chooses_its_format(cli, tmp_path, name, start):
    made, converted = tmp_path / name, tmp_path / f"converted-{name}"
    for _again in range(2):
        assert cli(f"{GENERATE} --count 2 -o", made).out == ""
        assert cli("sudoku convert", made, "-o", converted).status == 0
    assert converted.read_text().startswith(start)
    assert list(sudoku.read(converted)) == list(sudoku.generate(count=2, seed=5))


def test_a_failure_leaves_the_output_file_alone(cli, tmp_path):
    old = tmp_path / "old.json"
    old.write_text("precious")
    assert cli("sudoku convert - -o", old, stdin="no puzzle").status == 2
    assert cli(f"{GENERATE} --timeout 0 -o", old).status == 3
    assert cli(f"{GENERATE} --to csv -o", old).status == 2
    assert cli("sudoku convert", old, "-o", old).status == 2
    assert old.read_text() == "precious"
