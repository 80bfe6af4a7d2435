from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.variants.named import named_variant

from helpers.support import HEXADOKU, as_rows, make_grid

pytest.importorskip("knobel._kernel", reason="installed without the kernel")

EMPTY_6 = make_grid((2, 3), "1-6", share=0)
GRIDS_OF_6 = 28_200_960


def test_an_empty_sudoku_has_the_published_number_of_grids():
    found = sudoku.estimate(make_grid((3, 3), "1-9", share=0), samples=6000, seed=1)
    assert 0 < found.relative_error < 0.03
    assert float(found.value) == pytest.approx(6.6709e21, rel=3 * found.relative_error)
    assert str(found).endswith("e21")


def test_the_error_covers_the_truth_about_as_often_as_it_should():
    runs = [sudoku.estimate(EMPTY_6, samples=256, seed=seed) for seed in range(100)]
    covered = sum(abs(GRIDS_OF_6 / float(it.value) - 1) <= 2 * it.relative_error for it in runs)
    assert 88 <= covered < 100


def test_a_variant_is_estimated_with_its_rules():
    diagonal = replace(EMPTY_6, shape=named_variant(EMPTY_6.shape, EMPTY_6.symbols, ["diagonal"]))
    found = sudoku.estimate(diagonal, samples=8000, seed=1)
    exact = sudoku.count(diagonal).count
    assert float(found.value) == pytest.approx(exact, rel=3 * found.relative_error)


def test_a_seed_gives_the_same_estimate_on_any_number_of_cores():
    with ThreadPoolExecutor(3) as cores:
        spread_out = sudoku.estimate(EMPTY_6, samples=500, seed=5, executor=cores)
    assert spread_out == sudoku.estimate(EMPTY_6, samples=500, seed=5)


def test_few_solutions_are_counted():
    found = sudoku.estimate(make_grid((2, 2), "1-4", share=0))
    assert (found.value, found.relative_error, str(found)) == (Decimal(288), 0, "288")


def test_samples_that_all_fail_give_only_a_lower_bound(monkeypatch):
    failing = "knobel.sudoku.search.table_kernel.sample"
    monkeypatch.setattr(failing, lambda *_arguments, progress: float("-inf"))
    found = sudoku.estimate(EMPTY_6, seconds=0)
    assert (found.value, found.relative_error) == (1000, None)


@pytest.mark.parametrize(
    "options", [{"seconds": 1, "samples": 9}, {"seconds": -1}, {"samples": 1}, {"samples": 10**30}]
)
def test_an_impossible_effort_is_refused(options):
    with pytest.raises(KnobelError, match=r"time|samples"):
        sudoku.estimate(EMPTY_6, **options)


def test_the_command_estimates_and_count_suggests_it(cli):
    command, text = "sudoku count - --symbols 1-6", as_rows(EMPTY_6)
    record = cli(command, "--estimate --samples 2000 --seed 1 --jobs 2 --json", stdin=text).record
    assert float(record["estimate"]) == pytest.approx(GRIDS_OF_6, rel=4 * record["relative_error"])
    assert cli(command, "--estimate --seconds 0", stdin=text).out.startswith("About ")
    assert cli(command, "--estimate --timeout 0", stdin=text).status == 3
    assert "--estimate" in cli(command, "--limit 1000", stdin=text).err
    assert cli("sudoku count --estimate", HEXADOKU).out == "1 (counted exactly)\n"
    assert cli("sudoku count --seed 1", HEXADOKU).status == 2
