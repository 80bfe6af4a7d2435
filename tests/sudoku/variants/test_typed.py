"""Variants as people type them."""

import io
from dataclasses import replace
from functools import cache
from urllib.parse import quote

import pytest

from knobel import KnobelError, sudoku
from knobel.sudoku.alphabets import numbers_from_one
from knobel.sudoku.shape import shape_of
from knobel.sudoku.variants.named import named_variant
from knobel.sudoku.variants.outlines import overlapping

from helpers.support import as_rows
from helpers.variants import JIGSAW, jigsaw_of, puzzle_of

REGIONS = "\n".join(JIGSAW)
NUMBERED_REGIONS = REGIONS.translate(str.maketrans("ABCDEF", "012345"))


@cache
def puzzle(name):
    if name == "jigsaw":
        return puzzle_of(jigsaw_of(JIGSAW))
    if name == "twins":
        return puzzle_of(overlapping(shape_of(2, 3), [(0, 0), (4, 3)]))
    grid = shape_of(2, 2) if name == "cube" else shape_of(3, 3)
    return puzzle_of(named_variant(grid, numbers_from_one(grid.size), [name]))


def rows_of(name):
    return str(puzzle(name)).splitlines()


def clues_of(name):
    grid = puzzle(name)
    return as_rows(replace(grid, shape=shape_of(grid.size // 3, 3))).strip()


def entries(text):
    found = []
    for grid in sudoku.read(io.StringIO(text), on_error=found.append):
        found.append(grid)
    return found


def with_bands(rows):
    return [row + "\n" * (number % 3 == 0) for number, row in enumerate(rows, 1)]


def as_table(rows, separator, blank):
    fields = (row[::2].ljust(21).replace(".", blank) for row in rows)
    return [separator.join(row).replace(" ", "") for row in fields]


RETYPINGS = {
    "bands": with_bands,
    "no gaps": lambda rows: [row.replace(" ", "") for row in rows],
    "tabs for spaces": lambda rows: [row.replace(" " * 8, "\t") for row in rows],
    "hard spaces": lambda rows: [row.replace(" ", "\xa0") for row in rows],
    "tabs": lambda rows: as_table(rows, "\t", "."),
    "spreadsheet": lambda rows: as_table(rows, ";", " "),
    "dots in the gaps": lambda rows: [row[::2].ljust(21).replace(" ", ".") for row in rows],
}


@pytest.mark.parametrize("how", RETYPINGS)
def test_a_samurai_is_read_however_it_is_spaced(how):
    text = "\n".join(RETYPINGS[how](rows_of("samurai")))
    assert entries(f"Samurai\n{text}\n\n{text}\n") == [puzzle("samurai")] * 2


@pytest.mark.parametrize("how", ["bands", "no gaps"])
def test_a_slip_in_a_samurai_is_named(how):
    rows = rows_of("samurai")
    with pytest.raises(KnobelError, match="20 rows instead of 21"):
        sudoku.parse("\n".join(RETYPINGS[how](rows[:2] + rows[3:])))
    rows[1] = rows[1][2:]
    with pytest.raises(KnobelError, match="line 2: These are overlapping"):
        sudoku.parse("\n".join(RETYPINGS[how](rows)))


def test_rules_hold_across_an_empty_line():
    grid = sudoku.parse(f"# variant: anti-king\n\n{puzzle('samurai')}")
    assert grid == sudoku.parse(str(puzzle("samurai")), variant="anti-king")


def test_a_slip_under_stated_grids_spares_the_next_puzzle():
    text = sudoku.convert(puzzle("twins")).rstrip()[:-1]
    refusal, grid = entries(f"{text}\n\n{puzzle('samurai')}")
    assert ("too few" in str(refusal), grid) == (True, puzzle("samurai"))


def test_another_net_of_a_cube_is_not_misread():
    rows = rows_of("cube")
    assert sudoku.parse("\n".join(rows)) == puzzle("cube")
    with pytest.raises(KnobelError, match="astray"):
        sudoku.parse("\n".join(row.removeprefix(" " * 16) for row in rows))


@pytest.mark.parametrize("regions", [REGIONS, REGIONS.lower(), NUMBERED_REGIONS])
@pytest.mark.parametrize(
    "layout",
    ["{0}\n\n{1}", "{1}\n\n{0}", "{0}\n{1}", "# variant: jigsaw\n{1}\n\n{0}", "{0}\nRegions:\n{1}"],
)
def test_a_second_grid_gives_a_jigsaws_regions(layout, regions):
    text = layout.format(clues_of("jigsaw"), regions)
    grids = entries(f"{text}\n\n{text}\n")
    assert grids == [puzzle("jigsaw")] * 2
    assert all("regions" in grid.assumptions[0] for grid in grids)


def test_regions_may_follow_on_the_puzzles_line():
    line = "".join(clues_of("jigsaw").split())
    assert sudoku.parse(f"{line}\t{''.join(JIGSAW)}") == puzzle("jigsaw")


def test_repeated_rows_are_no_regions():
    assert sudoku.parse("315792468\n" * 9).shape.is_plain


def test_faulty_or_lone_regions_are_refused():
    with pytest.raises(KnobelError, match="cells instead of 6"):
        sudoku.parse(f"{clues_of('jigsaw')}\n\n{REGIONS.replace('F', 'E', 1)}")
    with pytest.raises(KnobelError, match="no grid of clues"):
        sudoku.parse(REGIONS)


@pytest.mark.parametrize("key", ["// variant:", "% Variant =", "Variant:", "# Variante:"])
def test_the_variant_line_may_be_spelled_loosely(key):
    assert sudoku.parse(f"{key} diagonal\n{clues_of('diagonal')}") == puzzle("diagonal")


def test_no_grid_misses_a_rule_in_silence():
    clues = clues_of("diagonal")
    with pytest.raises(KnobelError, match="No grid follows"):
        sudoku.parse(f"{clues}\n# variant: diagonal")
    first, second = entries(f"# variant: diagonal\n{clues}\n\n{clues}")
    assert (first.assumptions, "one puzzle only" in second.assumptions[0]) == ((), True)
    assert sudoku.parse(f"# variant: classic\n{clues}").assumptions == ()


def test_a_solo_link_may_be_percent_encoded():
    game_id = quote(sudoku.convert(puzzle("jigsaw"), to="solo"))
    assert sudoku.parse(f"https://example.org/solo.html#{game_id}") == puzzle("jigsaw")


def test_a_cell_in_a_gap_is_named_as_on_the_board():
    with pytest.raises(KnobelError, match="r1c11 lies outside"):
        sudoku.Game(puzzle("samurai"), auto="off").candidates((0, 10))


def test_rate_says_that_a_variants_rating_is_its_own(cli):
    run = cli("sudoku rate -", stdin=sudoku.convert(puzzle("jigsaw")))
    assert (run.status, "Knobel's own" in run.err, "Knobel's own" in run.out) == (0, True, False)
