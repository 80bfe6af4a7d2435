import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knobel import KnobelError, sudoku
from knobel.sudoku.generator import attempts
from knobel.sudoku.generator.candidate_bits import candidate_bits
from knobel.sudoku.generator.full_grids import random_solution
from knobel.sudoku.generator.masks import parse_mask
from knobel.sudoku.generator.singles import ANY, Singles
from knobel.sudoku.search import kernel
from knobel.sudoku.shape import shape_of

from helpers.support import ROOT, shared

HEART = (ROOT / "examples" / "heart.txt").read_text()
ROWS = ["x..x..x.x", ".x..x..x.", "..x..xx..", "x.x.x...x", ".x.x.x.x.", "x...x.x.x"]
ROWS += ["..xx..x..", ".x..x..x.", "x.x..x..x"]
SMALL = "\n".join(ROWS)


def one(**options):
    return next(sudoku.generate(**{"seed": 1} | options))


def pattern(grid):
    return [bool(value) for value in grid.values]


def assert_as_labelled(grid, level):
    assert sudoku.solve(grid, engine="sat").status == "unique"
    rated = sudoku.rate(grid)
    assert (grid.level, rated.level, grid.rating) == (level, level, rated.rating)


def are_late(grid):
    order = [cell for step in sudoku.explain(grid).steps for cell, _symbol in step.places]
    return set(grid.answer_cells) <= set(order[len(order) * 2 // 3 :])


def test_the_levels_of_one_seed_share_no_solution():
    orders = [{"level": it} for it in ("easy", "medium", "hard")] + [{"clues": 40}]
    grids = [it for order in orders for it in sudoku.generate(size=9, count=3, seed=7, **order)]
    assert {it.same_solution_as for it in sudoku.dedupe(grids)} == {None}


def test_a_record_keeps_its_seed_but_a_link_does_not(cli, tmp_path):
    made, copy = tmp_path / "made.json", tmp_path / "copy.json"
    cli("sudoku generate --size 4 --seed 0 --jobs 1 -o", made)
    cli("sudoku convert", made, "-o", copy)
    assert json.loads(copy.read_text())["seed"] == 0
    grid = next(sudoku.generate(size=4))
    assert one(size=4, seed=grid.seed) == grid
    linked = sudoku.parse(cli("sudoku convert --to link --base https://example.org/", made).out)
    assert (linked, linked.seed) == (one(size=4, seed=0), None)


@pytest.mark.parametrize(("mask", "level"), [(HEART, "easy"), (SMALL, "medium"), (SMALL, "hard")])
def test_a_mask_gets_its_pattern_at_the_level(mask, level):
    grid = one(mask=mask, level=level)
    assert pattern(grid) == [mark != "." for mark in "".join(mask.split())]
    assert_as_labelled(grid, level)


def test_elektors_patterns_get_new_puzzles():
    for model in list(sudoku.read(shared("sudoku/sets/elektor_16.txt")))[::6]:
        grid = one(mask=model)
        assert pattern(grid) == pattern(model)
        assert sudoku.solve(grid).status == "unique"


@pytest.mark.parametrize(
    "text",
    [
        "".join(ROWS),
        "".join(ROWS) + "\t1\tremark",
        "\r\n".join(" ".join(row) for row in ROWS).replace("x", "#") + "\r\n\r\n",
        "# my pattern\n" + SMALL.replace("x", "0"),
        SMALL.replace("x", "\N{HEAVY BLACK HEART}\ufe0f").replace("...", "\N{HORIZONTAL ELLIPSIS}"),
        SMALL.replace("x", "-"),
        SMALL.replace(".", "-"),
        SMALL.replace("x", "1").replace(".", "0"),
        SMALL.replace("x", "\N{BLACK LARGE SQUARE}").replace(".", "\N{WHITE LARGE SQUARE}"),
        "My heart\n\n" + SMALL,
        "\n".join(";".join(row) for row in ROWS).replace(".", ""),
        "\n".join(" ".join(row) for row in ROWS).replace("x", "12"),
    ],
)
def test_masks_as_people_write_them(text):
    assert parse_mask(text) == [mark == "x" for mark in "".join(ROWS)]


@pytest.mark.parametrize("size", [6, 12, 16])
def test_a_framed_puzzle_is_a_mask(size):
    grid = one(size=size)
    assert parse_mask(f"# title: Sudoku 1\n{grid}") == pattern(grid)


@pytest.mark.parametrize(
    "options",
    [
        {"clues": 140},
        {"clues": 96},
        {"clues": 121, "symmetry": None},
        {"size": 9, "clues": 24},
        {"size": 9, "clues": 36, "level": "hard"},
        {"size": 9, "clues": 33, "symmetry": "quarter-turn"},
        {"size": 6, "clues": 35, "symmetry": "diagonal"},
    ],
)
def test_a_number_of_clues(options):
    grid = one(**options)
    assert sum(pattern(grid)) == options["clues"]
    assert_as_labelled(grid, options.get("level", "easy"))
    if "symmetry" not in options:
        assert pattern(grid) == pattern(grid)[::-1]


@pytest.mark.parametrize(
    "options",
    [
        {"answer_word": "faced"},
        {"answer_word": "DECADE"},
        {"answer_word": "C0FFEE", "mask": HEART},
        {"answer_word": "FACED", "answer": "r6c9-r6cD"},
        {"answer_word": "2027", "answer": "r9c9,r8c4,r4c8,r5c5", "symbols": "0-8", "clues": 36},
        {"answer_word": "12 7 1", "symbols": "1-12"},
        {"answer_word": "42", "size": 4},
    ],
)
def test_the_grey_cells_spell_the_word_and_fall_late(options):
    notes = []
    grid = one(on_note=notes.append, **options)
    assert "".join(sudoku.solve(grid).answer) == options["answer_word"].upper().replace(" ", "")
    assert (are_late(grid), notes) == (True, [])
    if "answer" in options:
        assert grid.answer_cells == grid.with_answer_cells(options["answer"]).answer_cells
    assert_as_labelled(grid, "easy")


def test_grey_cells_that_cannot_be_late_get_a_note(monkeypatch):
    monkeypatch.setattr(attempts, "_MAX_TRIES_FOR_GIVEN_CELLS", 2)
    notes = []
    grid = one(size=6, clues=32, answer="r1c1-r1c2", answer_word="61", on_note=notes.append)
    assert sudoku.solve(grid).answer == ("6", "1")
    assert ["not among the last" in note.text for note in notes] == [True]


def test_a_word_at_given_cells_of_a_mask(monkeypatch):
    monkeypatch.setattr(attempts, "_MAX_TRIES_FOR_GIVEN_CELLS", 2)
    grid = one(mask=SMALL, answer="r1c2,r9c8,r5c5", answer_word="717")
    assert (pattern(grid), sudoku.solve(grid).answer) == (parse_mask(SMALL), ("7", "1", "7"))


@pytest.mark.parametrize("options", [{"mask": SMALL, "level": "medium"}, {"size": 9, "clues": 24}])
def test_a_design_does_not_depend_on_the_engine(options, monkeypatch):
    expected = one(**options)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert one(**options) == expected


@given(st.sampled_from([(2, 3), (3, 2), (3, 3), (3, 4)]), st.integers(0, 10**6))
def test_singles_get_as_far_without_the_solution_as_with_it(box, seed):
    rng, shape = random.Random(seed), shape_of(*box)
    solution = random_solution(shape, rng)
    values = bytes(value * (rng.random() < 0.42) for value in solution)
    clues = sum(1 << cell for cell, value in enumerate(values) if value)
    placed = candidate_bits(shape).of(values).placed
    assert placed.bit_count() == Singles(shape, solution).filled(clues, ANY).bit_count()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 9, "clues": 16}, "at least 17 clues"),
        ({"size": 9, "clues": 18}, "Knobel needs at least 19"),
        ({"clues": 40}, "Knobel needs at least"),
        ({"clues": 0}, "Knobel needs at least"),
        ({"clues": 256}, "room for 255 clues"),
        ({"clues": 240, "level": "hard"}, "only the easiest"),
        ({"clues": 121}, "never add up to 121"),
        ({"clues": 120, "minimal": True}, "minimal puzzle cannot"),
        ({"mask": SMALL, "size": 16}, "mask is 9x9"),
        ({"mask": SMALL, "clues": 30}, "mask has 32 clues"),
        ({"mask": SMALL, "symmetry": "mirror"}, "does not have the symmetry"),
        ({"mask": SMALL + "x"}, "line 9: The mask has 9 rows, but this one has 10"),
        ({"mask": ""}, "A mask is a square"),
        ({"mask": SMALL.replace(".", "o")}, "no blank cell"),
        ({"mask": SMALL.replace(".", "0").replace("x", "-")}, "no blank cell"),
        ({"mask": SMALL.replace(".", " ")}, "A space does not count"),
        ({"mask": "xxxxxxxxx\n" + SMALL}, "has 10 rows"),
        ({"mask": "." * 18 + "".join(ROWS[2:])}, "row 1 or in row 2"),
        ({"mask": SMALL, "answer": "r1c1"}, "r1c1 is a clue"),
        ({"answer_word": "HELLO"}, "cannot spell 'HELLO'. 'H' is not"),
        ({"answer_word": ""}, "from 1 to 16"),
        ({"answer_word": "CAFE", "answer": "r1c1-r1c5"}, "4 symbols, but there are 5"),
        ({"answer_word": "ABBA", "answer": "r1c1-r1c4"}, "A in both r1c1 and r1c4"),
        ({"answer": "r1c1,r1c1"}, "named twice"),
    ],
)
def test_an_impossible_design_is_refused_at_once(options, cause):
    with pytest.raises(KnobelError, match=cause):
        sudoku.generate(**options)
