"""Many puzzles: order, laziness, the reader's short cut, and all cores."""

import io
import itertools
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import KnobelError, sudoku
from knobel.batches import CHUNK_SECONDS, ordered_map
from knobel.sudoku.formats.raw_grid import GridBuilder
from knobel.sudoku.formats.reading import read_entries

from helpers.support import as_line, make_grid, minimal_puzzle

EMPTY = make_grid(share=0)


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


def test_solve_many_gives_what_solve_gives_for_a_mixture():
    plain, large = make_grid(share=0.7), make_grid((3, 6), "1-18", share=0.8)
    clashing = replace(EMPTY, values=b"\1" * 256)
    kinds = [
        plain,
        EMPTY,
        clashing,
        large,
        make_grid((3, 2), "1-6"),
        plain.with_answer_cells("r0c1"),
    ]
    grids = random.Random(1).choices(kinds, [9, 3, 1, 1, 3, 1], k=100)
    assert list(sudoku.solve_many(grids)) == list(map(sudoku.solve, grids))


def test_a_failure_comes_after_all_results_before_it():
    results = []
    with ThreadPoolExecutor(2) as executor, pytest.raises(ZeroDivisionError):
        results.extend(ordered_map(lambda n, progress: n // n, range(-3000, 5), executor))
    assert len(results) == 3000


def test_slow_items_amid_quick_ones_keep_their_places():
    def work(number, progress):
        time.sleep(CHUNK_SECONDS if 2000 < number < 2010 else 0)
        return number

    with ThreadPoolExecutor(3) as executor:
        assert list(ordered_map(work, range(4000), executor)) == list(range(4000))


_HEXADOKU = as_line(make_grid(share=0.5))
_LINES = [
    _HEXADOKU,
    as_line(make_grid(seed=1)) + "\ta remark",
    _HEXADOKU.lower(),
    _HEXADOKU.replace("0", "."),
    _HEXADOKU.replace("0", "G"),
    _HEXADOKU.replace("0", "G").replace(".", "0"),
    _HEXADOKU.replace(".", "0", 30),
    _HEXADOKU.replace(".", "-"),
    _HEXADOKU.replace(".", "Z", 1),
    _HEXADOKU.replace("..", "\N{LATIN SMALL LETTER A WITH DIAERESIS}", 1),
    _HEXADOKU[1:],
    as_line(make_grid((3, 3), "1-9")),
    as_line(make_grid((2, 4), "1-8")),
    as_line(make_grid((4, 2), "1-8")),
    "# title: One",
    "# symbols: 1-G",
    "[solution]",
    "[puzzle]",
    "",
]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(_LINES), st.integers(1, 4)), max_size=8))
def test_the_short_cut_for_lists_changes_nothing(runs):
    text = "".join(f"{line}\n" * times for line, times in runs)

    def entries():
        found = read_entries(io.StringIO(text))
        return [str(entry) if isinstance(entry, KnobelError) else astuple(entry) for entry in found]

    with_short_cut = entries()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(GridBuilder, "is_settled", lambda _builder, _draft: False)
        assert entries() == with_short_cut


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    lines = [as_line(minimal_puzzle((3, 3), seed)) for seed in range(4)] * 10
    lines[7], lines[20] = lines[7][1:], "1" * 81
    path = tmp_path_factory.mktemp("batches") / "puzzles.txt"
    path.write_text("\n".join(lines))
    return path


@pytest.mark.parametrize("command", ["solve", "solve --engine sat", "count", "rate"])
def test_the_number_of_jobs_changes_nothing(command, collection, cli):
    alone = cli(f"sudoku {command} --json --lang de --jobs 1", collection)
    assert len(alone.records) == 40
    assert cli(f"sudoku {command} --json --lang de --jobs 3", collection) == alone
