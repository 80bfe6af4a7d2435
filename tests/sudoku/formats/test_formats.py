import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from knobel import KnobelError, sudoku
from knobel.files.sources import MAX_BYTES

from helpers.support import as_line, as_rows, make_grid, rows_of

NINE = make_grid((3, 3), "1-9")
HEX = make_grid()

grids = st.builds(
    lambda kind, share, seed: make_grid(*kind, share=share, seed=seed),
    st.sampled_from(
        [
            ((2, 2), "1-4"),
            ((3, 2), "1-6"),
            ((3, 3), "1-9"),
            ((3, 3), "0-8"),
            ((2, 5), "0-9"),
            ((4, 3), "1-12"),
            ((4, 4), "0-F"),
            ((4, 4), "1-G"),
            ((2, 8), "A-P"),
            ((4, 4), "0-15"),
            ((5, 5), "1-P"),
            ((6, 6), "0-Z"),
            ((6, 6), "1-36"),
        ]
    ),
    st.sampled_from([0, 0.3, 1]),
    st.integers(0, 100),
)


@given(grids, st.sampled_from(["grid", "json", "svg"]), st.text(min_size=1), st.floats(1, 12))
def test_grid_json_and_svg_keep_everything(grid, to, title, rating):
    grid = replace(grid, title=title, level="hard", rating=rating, answer_cells=((3, 1), (0, 2)))
    assert sudoku.parse(sudoku.convert(grid, to=to)) == grid


@given(grids, st.sampled_from(["line", "csv", "solo"]))
def test_the_other_formats_keep_the_clues(grid, to):
    assume(to != "solo" or grid.size < 32)
    written = sudoku.convert(grid, to=to)
    assert sudoku.parse(written, symbols=grid.symbols, box=grid.box) == grid


def test_a_title_stays_text_in_svg():
    title = '</text><script>alert("x")</script> & \x1b'
    root = ElementTree.fromstring(sudoku.convert(replace(NINE, title=title), to="svg"))
    assert root.find(".//{*}script") is None
    assert "<script>" in root.find(".//{*}text").text


def test_no_solo_id_is_written_that_solo_would_refuse():
    with pytest.raises(KnobelError, match="up to 31 symbols"):
        sudoku.convert(make_grid((4, 8), "1-32"), to="solo")


@pytest.mark.parametrize("to", ["line", "csv"])
@pytest.mark.parametrize("share", [0.45, 1])
def test_zeros_of_0_to_15_read_back(to, share):
    grid = make_grid(symbols="0-15", share=share)
    assert sudoku.parse(sudoku.convert(grid, to=to)) == grid


def test_solo_ids():
    grid = sudoku.parse("https://example.org/solo.html#2x2:f4_3_4_1f")
    assert as_line(grid) == "......4341......"
    assert sudoku.convert(grid, to="solo") == "2x2:f4_3_4_1f"
    assert sudoku.parse("2x3db:z1i").box == (2, 3)
    assert sudoku.parse(sudoku.convert(HEX, to="solo")).symbols[-1] == "16"


@pytest.mark.parametrize(
    ("game_id", "cause"),
    [
        ("2x2k:f4_3_4_1f", "killer"),
        ("3x3#12345", "seed"),
        ("2x2:f4_3_4_1e", "15 cells"),
        ("2x2:f4_3_5_1f", "'5'"),
        ("7x7:a1", "36x36"),
    ],
)
def test_bad_solo_ids(game_id, cause):
    with pytest.raises(KnobelError, match=cause):
        sudoku.parse(game_id)


NUMBERS = [[int(cell) for cell in row] for row in rows_of(NINE, "0")]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        NUMBERS,
        list(NINE.values),
        NINE.cells,
        as_rows(NINE).split(),
        [as_line(NINE)],
        {"name": "x", "size": 9, "grid": NUMBERS, "solution": [[1] * 9] * 9},
        {"puzzle": as_line(NINE)},
        {"data": {"tags": ["a", "b"], "mission": as_line(NINE, "0"), "solved": "1" * 81}},
        {"puzzles": [{"board": rows_of(NINE, "")}]},
    ],
)
def test_json_shapes(value, indent):
    assert sudoku.parse(json.dumps(value, indent=indent)) == NINE


@pytest.mark.parametrize(
    "written",
    [
        str(NUMBERS),
        "\n".join(map(str, NUMBERS)),
        str(NUMBERS).replace("], ", "]\n ").replace(",", ""),
    ],
)
def test_rows_as_programs_print_them(written):
    assert sudoku.parse(written) == NINE


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([*NUMBERS[:8], NUMBERS[8][1:]], "Row 9 has 8 cells"),
        ({"puzzle": list(NINE.values)[1:]}, "80 cells"),
        ({"puzzle": [True, *NINE.values[1:]]}, "'TRUE'"),
        ({"puzzle": NINE.cells, "answer_cells": [[9, 0]]}, "outside"),
        ({"puzzle": NINE.cells, "answer_cells": [3]}, "answer_cells"),
        ({"name": "nothing"}, "no puzzle"),
    ],
)
def test_bad_json(value, cause):
    with pytest.raises(KnobelError, match=cause):
        sudoku.parse(json.dumps(value))


@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_json_line_spoils_no_other(position):
    lines = [sudoku.convert(NINE, to="json")] * 3
    lines[position] = lines[position][:40]
    errors = []
    assert list(sudoku.read(io.StringIO("\n".join(lines)), on_error=errors.append)) == [NINE] * 2
    assert [error.place.line for error in errors] == [position + 1]


def test_opensudoku_short_and_long_form():
    played = sudoku.solve(NINE).solution
    cells = zip(played.values, NINE.values, strict=True)
    long_form = "version: 2&#10;" + "".join(
        f"{value}|0|{int(not given)}|" for value, given in cells
    )
    document = f"""<?xml version="1.0" encoding="UTF-8"?>
    <opensudoku version="2"><folder name="1"><game data="{as_line(NINE, "0")}"/>
    <game data="{long_form}"/></folder></opensudoku>"""
    assert list(sudoku.read(io.StringIO(document))) == [NINE, NINE]


def test_xml_entities_are_refused():
    with pytest.raises(KnobelError, match="entities"):
        sudoku.parse('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku>&b;</opensudoku>')


def zip_bomb():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", bytes(MAX_BYTES + 1))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make_content", "cause"),
    [
        (lambda: (b"1 . " * 24 + b"49\n") * 49, "36x36"),
        (lambda: (b"1...." * 8 + b"\n") * 40, "36x36"),
        (lambda: (" ".join(map(str, range(1, 82))) + "\n").encode() * 81, "36x36"),
        (lambda: b"." * 49**2, "36x36"),
        (lambda: b"1" * 1_000_000, "36x36"),
        (lambda: json.dumps([[0] * 49] * 49).encode(), "36x36"),
        (lambda: b"1" * (MAX_BYTES + 1), "line 1: .* 32 MiB"),
        (lambda: b"[\n" + (b'"' + b"x" * 1000 + b'",\n') * 34_000, "32 MiB"),
        (zip_bomb, "32 MiB"),
        (lambda: b"[" * 100_000, "nested"),
        (lambda: b"PK\x03\x04 damaged", "spreadsheet"),
        (lambda: bytes(range(256)), "neither text"),
        (lambda: b"1.3.5..\n" * 7, "7x7"),
        (lambda: b"", "No puzzle"),
    ],
)
def test_one_refusal_names_the_limit_or_cause(make_content, cause):
    errors = []
    assert list(sudoku.read(io.BytesIO(make_content()), on_error=errors.append)) == []
    assert len(errors) == 1
    with pytest.raises(KnobelError, match=cause):
        raise errors[0]


def test_reading_is_lazy():
    class Endless(io.RawIOBase):
        def read(self, _size):
            return (as_line(NINE) + "\n").encode()

    assert next(sudoku.read(Endless())) == NINE


def test_parse_wants_exactly_one_puzzle():
    with pytest.raises(KnobelError, match=r"line 2: .* more than one"):
        sudoku.parse(f"{as_line(NINE)}\n{as_line(NINE)}")
