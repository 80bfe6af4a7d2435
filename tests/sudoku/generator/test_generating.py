import random
from collections import Counter
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.generator import attempts
from knobel.sudoku.generator.clue_tests import ClueTester
from knobel.sudoku.generator.full_grids import random_solution
from knobel.sudoku.generator.singles import ANY, HIDDEN, Singles
from knobel.sudoku.logic.explaining import LEVELS, Reasoner
from knobel.sudoku.position import Position, bits
from knobel.sudoku.search import kernel
from knobel.sudoku.search.solving import Prober
from knobel.sudoku.shape import shape_of, shapes_of_size

from helpers.support import is_solution, make_grid, minimal_puzzle

SIZES = [size for size in range(4, 26) if shapes_of_size(size)]
PARTNERS = {
    "none": lambda row, column, last: [],
    "half-turn": lambda row, column, last: [(last - row, last - column)],
    "quarter-turn": lambda row, column, last: [
        (column, last - row),
        (last - row, last - column),
        (last - column, row),
    ],
    "mirror": lambda row, column, last: [(row, last - column)],
    "diagonal": lambda row, column, last: [(column, row)],
}


def one(**options):
    return next(sudoku.generate(**{"seed": 1} | options))


def clue_groups(grid, symmetry):
    cells = [cell for cell in product(range(grid.size), repeat=2) if grid[cell]]
    return {frozenset([cell, *PARTNERS[symmetry](*cell, grid.size - 1)]) for cell in cells}


def assert_minimal(grid, symmetry):
    assert sudoku.solve(grid).status == "unique"
    for group in clue_groups(grid, symmetry):
        values = bytearray(grid.values)
        for row, column in group:
            values[row * grid.size + column] = 0
        assert sudoku.solve(replace(grid, values=bytes(values))).status == "multiple"


def assert_as_labelled(grid):
    assert sudoku.solve(grid, engine="sat").status == "unique"
    rated = sudoku.rate(grid)
    assert grid.level == rated.level
    assert grid.rating == (None if rated.level == "extreme" and not grid.rating else rated.rating)
    return rated


def test_the_default_is_an_easy_hexadoku():
    grid = next(sudoku.generate())
    assert ("".join(grid.symbols), grid.title) == ("0123456789ABCDEF", "Hexadoku 1")
    assert assert_as_labelled(grid).level == "easy"
    assert all(grid[cell] for group in clue_groups(grid, "half-turn") for cell in group)


@pytest.mark.parametrize("size", SIZES)
def test_every_size(size):
    grid = one(size=size)
    assert grid.size == size
    assert_as_labelled(grid)


def test_boxes_and_symbols_imply_the_size():
    assert one(box="3x2").box == (3, 2)
    assert one(symbols="A-I").symbols == tuple("ABCDEFGHI")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [9, 12, 16])
def test_the_level_is_what_rate_says(size, level):
    grid = one(size=size, level=level)
    assert grid.level == level
    if level == "extreme" and size > 9:
        # Rating it to the end is slow, but one step settles the level.
        path = Reasoner(grid, Prober(grid)).path()
        assert any(step.rating > LEVELS["expert"] for step in path)
    else:
        assert_as_labelled(grid)


def test_the_easiest_singles_are_told_apart():
    grids = [
        grid
        for size in (4, 6, 9)
        for grid in sudoku.generate(size=size, symmetry="quarter-turn", count=30, seed=1)
    ]
    assert {assert_as_labelled(grid).rating for grid in grids} == {1.0, 1.2, 1.5}


@pytest.mark.parametrize(
    ("size", "technique", "level"),
    [
        (6, "hidden-single", None),
        (9, "full-house", "hard"),
        (9, "naked-single", None),
        (9, "xy-wing", None),
        (9, "turbot-fish", None),
        (9, "pointing", "expert"),
        pytest.param(12, "grouped-aic", None, marks=pytest.mark.slow),
        (12, "hidden-pair", None),
        (16, "skyscraper", None),
    ],
)
def test_the_path_needs_the_technique(size, technique, level):
    rated = assert_as_labelled(one(size=size, technique=technique, level=level))
    assert technique in rated.techniques
    assert level in (None, rated.level)


@pytest.mark.parametrize("symmetry", PARTNERS)
@pytest.mark.parametrize("size", [9, 16])
def test_minimal_puzzles_keep_their_symmetry_and_have_nothing_to_spare(size, symmetry):
    grid = one(size=size, symmetry=symmetry, minimal=True)
    assert all(grid[cell] for group in clue_groups(grid, symmetry) for cell in group)
    assert (grid.level, grid.rating) == (None, None)
    assert_minimal(grid, symmetry)


def test_a_minimal_puzzle_beyond_the_kernel():
    assert_minimal(one(size=18, symmetry="quarter-turn", minimal=True), "quarter-turn")


@pytest.mark.parametrize(
    ("size", "level"), [(4, "easy"), (9, "medium"), (9, "extreme"), (12, "easy"), (16, "hard")]
)
def test_minimal_at_a_level(size, level):
    grid = one(size=size, level=level, minimal=True)
    assert assert_as_labelled(grid).level == level
    assert_minimal(grid, "half-turn")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 6},
        pytest.param({"size": 9, "level": "hard"}, marks=pytest.mark.slow),
        {"size": 9, "minimal": True},
    ],
)
def test_grey_cells_are_five_neighbours_that_fall_late(options):
    grid = one(answer_cells=True, **options)
    row, left = grid.answer_cells[0]
    assert grid.answer_cells == tuple((row, left + step) for step in range(5))
    order = [cell for step in sudoku.explain(grid).steps for cell, _symbol in step.places]
    assert set(grid.answer_cells) <= set(order[len(order) * 2 // 3 :])


def test_every_4x4_solution_turns_up_about_equally_often():
    rng = random.Random(1)
    seen = Counter(random_solution(shape_of(2, 2), rng) for _grid in range(288 * 15))
    assert len(seen) == 288
    assert max(seen.values()) < 3 * 15


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (4, 4), (5, 5)])
def test_solutions_are_no_shuffles_of_one_pattern(box):
    """No shuffle changes the number of rectangles whose corners could swap."""
    blank = make_grid(box, f"1-{box[0] * box[1]}", share=0)
    rng, size, counts = random.Random(1), blank.size, set()
    for _grid in range(12):
        values = random_solution(blank.shape, rng)
        assert is_solution(replace(blank, values=values), blank)
        rows = [values[top : top + size] for top in range(0, size * size, size)]
        pairs = [set(zip(*two, strict=True)) for two in combinations(rows, 2)]
        counts.add(sum(pair[::-1] in columns for columns in pairs for pair in columns))
    assert len(counts) > 2


@pytest.mark.parametrize("kinds", [HIDDEN, ANY])
@pytest.mark.parametrize("box", [(2, 3), (3, 2), (3, 3), (3, 5), (5, 5)])
def test_fast_singles_agree_with_a_position(box, kinds):
    rng, shape = random.Random(1), shape_of(*box)
    solution = random_solution(shape, rng)
    for share in (0.35, 0.45, 0.5, 0.55):
        values = bytes(value * (rng.random() < share) for value in solution)
        clues = sum(1 << cell for cell, value in enumerate(values) if value)
        position = Position.of(shape, values)
        while singles := {
            *position.hidden_singles(),
            *(position.naked_singles() if kinds == ANY else ()),
        }:
            for single in singles:
                position.place(*single)
        filled = Singles(shape, solution).filled(clues, kinds)
        assert list(bits(filled)) == [cell for cell, value in enumerate(position.values) if value]


@pytest.mark.slow
def test_a_path_agrees_with_rate():
    for grid in (minimal_puzzle((3, 3), seed) for seed in range(40)):
        rated = sudoku.rate(grid)
        quarry = ClueTester(sudoku.solve(grid).solution, Prober(grid))
        clues = sum(1 << cell for cell, value in enumerate(grid.values) if value)
        for ceiling in (LEVELS["easy"], LEVELS["hard"], LEVELS["expert"]):
            path = quarry.path(clues, ceiling, None)
            assert path.is_stuck == (rated.rating > ceiling)
            if not path.is_stuck:
                assert path.rating == rated.rating
                assert path.techniques == set(rated.techniques) - {"full-house", "hidden-single"}


@pytest.mark.parametrize("options", [{"size": 9, "minimal": True}, {"size": 10, "level": "hard"}])
def test_a_seed_gives_the_same_puzzles_on_an_executor_and_without_the_kernel(options, monkeypatch):
    expected = list(sudoku.generate(count=2, seed=-3, **options))
    assert expected[0].values != expected[1].values != one(seed=3, **options).values
    with ThreadPoolExecutor(2) as executor:
        assert list(sudoku.generate(count=3, seed=-3, executor=executor, **options))[:2] == expected
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert one(seed=-3, **options) == expected[0]


def test_without_a_seed_the_puzzles_differ():
    assert next(sudoku.generate()) != next(sudoku.generate())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 4, "level": "extreme"}, "Every 4x4 puzzle is easy"),
        ({"size": 4, "technique": "naked-single"}, "Every 4x4 puzzle is easy"),
        ({"size": 4, "answer_cells": True}, "do not fit in a row of four"),
        ({"size": 36}, "from 4 to 25"),
        ({"size": -9}, "from 4 to 25"),
        ({"size": 7}, "cannot be divided into boxes"),
        ({"size": 9, "box": "2x3"}, "Boxes of 2x3 do not fit"),
        ({"size": 9, "symbols": "0-F"}, "alphabet has 16 symbols"),
        ({"level": "tough"}, "'tough' is not a level"),
        ({"symmetry": "spiral"}, "'spiral' is not a symmetry"),
        ({"technique": "xwing"}, "'xwing' is not a technique.*x-wing"),
        ({"technique": "swordfish", "level": "medium"}, "at least hard"),
        ({"size": 9, "technique": "finned-fish"}, "No grid below 10x10"),
        ({"technique": "finned-x-wing"}, "as a skyscraper"),
        ({"technique": "law-of-leftovers"}, "Only a jigsaw"),
        ({"size": 25, "minimal": True, "level": "hard"}, "minimal puzzle"),
    ],
)
def test_an_impossible_order_is_refused_at_once(options, cause):
    with pytest.raises(KnobelError, match=cause):
        sudoku.generate(**options)


def test_hidden_singles_do_solve_every_4x4_puzzle():
    """Up to shuffling there are two solutions, and a puzzle is no harder for more clues."""
    shape = shape_of(2, 2)
    blank = make_grid((2, 2), "1-4", share=0)
    for text in ("1234341221434321", "1234341223414123"):
        solution = bytes(map(int, text))
        singles, prober = Singles(shape, solution), Prober(blank)
        # No minimal 4x4 puzzle has more than six clues.
        for cells in (it for count in (4, 5, 6) for it in combinations(range(16), count)):
            if singles.filled(sum(1 << cell for cell in cells), HIDDEN) != singles.everything:
                values = bytes(value * (cell in cells) for cell, value in enumerate(solution))
                assert prober.probe(values, 2).solutions == 2


def test_a_technique_that_needs_the_kernel_cannot_be_asked_for():
    with pytest.raises(KnobelError, match="Ask for search instead"):
        one(size=9, technique="nested-forcing-chain")


def test_a_fruitless_search_ends_with_a_reason(monkeypatch):
    monkeypatch.setattr(attempts, "_MAX_SOLUTIONS", 20)
    with pytest.raises(KnobelError, match="very rare at 6x6"):
        one(size=6, technique="search")
    monkeypatch.setattr(attempts, "_MAX_STEPS_FOR_A_DESIGN", 50)
    with pytest.raises(KnobelError, match="another number of clues"):
        one(size=9, clues=19)


def test_a_search_can_be_timed_out_and_cancelled():
    def cancel(_done):
        calls.append(_done)
        if len(calls) == 50:
            raise CancelledError

    calls = []
    with pytest.raises(CancelledError):
        one(technique="search", progress=cancel)
    with pytest.raises(TimeoutError):
        one(size=25, minimal=True, timeout=0.2)
