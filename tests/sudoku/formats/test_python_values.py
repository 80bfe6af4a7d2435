import numpy as np
import pytest

from knobel import KnobelError, sudoku

from helpers.support import as_line, as_rows, make_grid, rows_of

NINE = make_grid((3, 3), "1-9")
HEX = make_grid()
ARRAY = np.array(list(NINE.values)).reshape(9, 9)


@pytest.mark.parametrize(
    "rows",
    [
        ARRAY,
        ARRAY.ravel(),
        ARRAY.astype(np.uint8),
        np.where(ARRAY, ARRAY, np.nan),
        list(ARRAY),
        [list(row) for row in ARRAY],
        tuple(tuple(int(number) or None for number in row) for row in ARRAY),
        rows_of(NINE),
        NINE.cells,
        as_rows(NINE).split(),
    ],
)
def test_parse_takes_rows(rows):
    grid = sudoku.parse(rows)
    assert (grid, grid.assumptions) == (NINE, ())


def test_an_array_holds_the_values_and_reads_back():
    assert np.array_equal(np.asarray(NINE), ARRAY)
    assert np.asarray(HEX, dtype=np.uint8).tobytes() == HEX.values
    assert sudoku.parse(np.asarray(HEX), symbols="0-F") == HEX


def test_beside_none_a_zero_may_be_a_symbol():
    grid = make_grid(symbols="0-15")
    assert sudoku.parse([cell and int(cell) for cell in grid.cells]) == grid


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (None, "not NoneType"),
        (as_line(NINE).encode(), "not bytes"),
        ({"puzzle": ARRAY}, "not dict"),
        ([], "0 cells"),
        ([[]], "Row 1 has 0 cells"),
        ([[1, 2, 3, 4], 5], "not int"),
        (ARRAY[:8], "9 cells, but the grid has 8 rows"),
        (ARRAY + 0.5, "neither a blank nor"),
        (ARRAY * 2, "neither a blank nor"),
        (np.zeros((9, 9, 9)), "neither a blank nor"),
    ],
)
def test_the_rest_is_refused(value, cause):
    with pytest.raises(KnobelError, match=cause):
        sudoku.parse(value)


@pytest.mark.parametrize("option", ["symbols", "box"])
def test_options_of_the_wrong_type_are_refused(option):
    with pytest.raises(KnobelError):
        sudoku.parse(ARRAY, **{option: 3})


@pytest.mark.parametrize("value", [as_line(NINE), ARRAY, None])
@pytest.mark.parametrize(
    "name",
    [
        "Game",
        "check",
        "convert",
        "count",
        "explain",
        "hint",
        "rate",
        "solutions",
        "solve",
        "verify",
    ],
)
def test_functions_say_that_they_need_a_grid(name, value):
    with pytest.raises(KnobelError, match=r"needs a Grid, not .* parse\(\)"):
        getattr(sudoku, name)(value)


@pytest.mark.parametrize("value", [as_line(NINE), [NINE, ARRAY], NINE, None])
@pytest.mark.parametrize("name", ["booklet", "dedupe", "solve_many"])
def test_functions_say_that_they_need_several_grids(name, value):
    with pytest.raises(KnobelError, match="This needs"):
        list(getattr(sudoku, name)(value))


def test_read_needs_a_file():
    with pytest.raises(KnobelError, match="path or an open file, not list"):
        sudoku.read([as_line(NINE)])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {"timeout": "5"}) for name in ("solve", "count", "check", "rate", "hint")),
        *((name, {"limit": limit}) for name in ("count", "solutions") for limit in ("5", 2.5)),
        ("estimate", {"samples": "500"}),
        ("estimate", {"seconds": "5"}),
    ],
)
def test_options_of_a_wrong_type_are_refused(name, options):
    with pytest.raises(KnobelError, match=r"must be a (whole )?number"):
        getattr(sudoku, name)(NINE, **options)


def test_a_size_of_a_wrong_type_is_refused():
    with pytest.raises(KnobelError, match="size must be a whole number, not str"):
        sudoku.generate(size="9")
