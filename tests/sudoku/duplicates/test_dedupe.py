import random
from dataclasses import replace
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import sudoku
from knobel.sudoku.duplicates import canonical_forms
from knobel.sudoku.duplicates.canonical_forms import fingerprint
from knobel.sudoku.shape import shape_of

from helpers.disguises import disguised
from helpers.support import as_line, make_grid


def with_one_more_clue(grid, rng):
    solution, values = sudoku.solve(grid).solution.values, bytearray(grid.values)
    cell = rng.choice([cell for cell, value in enumerate(values) if not value])
    values[cell] = solution[cell]
    return replace(grid, values=bytes(values))


@pytest.mark.parametrize("size", [9, 12, 16])
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_every_disguised_copy_is_found_and_no_other(size, seed):
    rng = random.Random(seed)
    originals = list(sudoku.generate(size=size, count=3, seed=seed))
    puzzles = [*originals, *(with_one_more_clue(grid, rng) for grid in originals)]
    sources = rng.choices(range(len(puzzles)), k=12)
    results = list(sudoku.dedupe(disguised(puzzles[it], rng) for it in sources))
    for field, kinds in ("duplicate_of", sources), ("same_solution_as", [it % 3 for it in sources]):
        firsts = [kinds.index(kind) for kind in kinds]
        expected = [None if first == position else first for position, first in enumerate(firsts)]
        assert [getattr(result, field) for result in results] == expected


@pytest.mark.parametrize("size", [9, 12, 16])
def test_a_swap_that_is_no_disguise_makes_another_puzzle(size):
    """Each has as many clues in each line, and of each symbol, as the original."""
    grid = next(sudoku.generate(size=size, seed=1))
    rows = [grid.values[top : top + size] for top in range(0, size * size, size)]
    across_bands = replace(grid, values=b"".join([rows[-1], *rows[1:-1], rows[0]]))
    assert [it.duplicate_of for it in sudoku.dedupe([grid, across_bands])] == [None, None]


def test_sparse_4x4_grids_agree_with_trying_every_disguise():
    orders = [it for it in permutations(range(4)) if it[0] // 2 == it[1] // 2]

    def least_disguise(values):
        forms = []
        for rows, columns, steps in product(orders, orders, [(4, 1), (1, 4)]):
            cells = [
                values[row * steps[0] + column * steps[1]] for row in rows for column in columns
            ]
            names = list(dict.fromkeys([0, *cells]))
            forms.append(tuple(map(names.index, cells)))
        return min(forms)

    rng = random.Random(1)
    grids = [bytes(rng.randint(1, 4) * (rng.random() < 0.2) for _ in range(16)) for _ in range(250)]
    pairs = {(least_disguise(it), fingerprint(shape_of(2, 2), it)) for it in grids}
    assert len(pairs) == len(dict(pairs)) == len({digest for _form, digest in pairs}) < 200


@pytest.mark.parametrize(("box", "share"), [((4, 4), 0), ((4, 4), 1), ((5, 5), 1), ((6, 6), 0.8)])
def test_empty_full_and_highly_regular_grids(box, share):
    grid = make_grid(box, f"1-{box[0] * box[1]}", share=share)
    copy = disguised(grid, random.Random(1))
    assert [it.duplicate_of for it in sudoku.dedupe([grid, copy])] == [None, 0]


def test_the_cheaper_check_sees_through_turns_and_renaming(monkeypatch):
    monkeypatch.setattr(canonical_forms, "FINDS_EVERY_DISGUISE", False)
    grid, other = sudoku.generate(size=9, count=2, seed=1)
    turned = replace(grid, values=bytes(value and 10 - value for value in grid.values[::-1]))
    fuller = with_one_more_clue(turned, random.Random(1))
    results = sudoku.dedupe([grid, other, turned, fuller])
    found = [(it.duplicate_of, it.same_solution_as) for it in results]
    assert found == [(None, None), (None, None), (0, 0), (None, 0)]


@pytest.fixture
def files(tmp_path):
    """A fresh puzzle, a bad one, a copy, an archived one, and the first with another clue."""
    rng = random.Random(1)
    fresh, old, older = sudoku.generate(size=9, count=3, seed=1)
    new, archive = tmp_path / "new.txt", tmp_path / "archive.txt"
    lines = [fresh, disguised(fresh, rng), disguised(old, rng), with_one_more_clue(fresh, rng)]
    first, *others = map(as_line, lines)
    new.write_text("\n".join([first, first[:-1], *others]))
    archive.write_text(f"{as_line(older)}\n{as_line(old)}\n")
    return new, archive


def test_json_has_a_position_for_every_entry(cli, files):
    run = cli("sudoku dedupe --jobs 1 --json", files[0], "--against", files[1])
    fields = ("duplicate_of", "in_archive", "same_solution_as")
    assert (run.status, run.records[1]["status"]) == (2, "error")
    assert [tuple(it[key] for key in fields) for it in run.records if "puzzle" in it] == [
        (None, None, None),
        (0, None, 0),
        (None, 1, None),
        (None, None, 0),
    ]


def test_the_text_names_both_places(cli, files):
    new, archive = files
    assert cli("sudoku dedupe --jobs 1", new, "--against", archive).out.splitlines() == [
        f"{new}, line 3: The same puzzle as in {new}, line 1.",
        f"{new}, line 4: The same puzzle as in {archive}, line 2.",
        f"{new}, line 5: The same solution as in {new}, line 1.",
        "Checked: 4. Repeats: 2. Others that share a solution: 1.",
    ]


def test_the_new_puzzles_can_be_kept_but_never_over_the_archive(cli, files, tmp_path):
    new, archive = files
    cli("sudoku dedupe --jobs 1", new, "--against", archive, "-o", tmp_path / "kept.txt")
    lines = new.read_text().splitlines()
    assert [as_line(it) for it in sudoku.read(tmp_path / "kept.txt")] == [lines[0], lines[4]]
    refused = cli("sudoku dedupe --jobs 1", new, "--against", archive, "-o", archive)
    assert (refused.status, archive.read_text().count("\n")) == (2, 2)


def test_a_missing_archive_is_not_taken_for_an_empty_one(cli, files, tmp_path):
    run = cli("sudoku dedupe --jobs 1 --json", files[0], "--against", tmp_path / "none.txt")
    assert (run.status, "puzzle" in run.out.replace("no puzzle", "")) == (2, False)


def test_a_booklet_warns_of_both_kinds():
    grid, notes = next(sudoku.generate(size=9, seed=1)), []
    rng = random.Random(1)
    sudoku.booklet(
        [grid, disguised(grid, rng), with_one_more_clue(grid, rng)], on_note=notes.append
    )
    assert [note.text for note in notes] == [
        "Sudoku 2 is the same puzzle as Sudoku 1, perhaps in disguise.",
        "Sudoku 3 has the same solution as Sudoku 1, perhaps in disguise.",
    ]
