import json
from dataclasses import replace

import numpy
import pytest

from knobel import KnobelError, maze
from knobel.maze.formats.records import record_of
from knobel.maze.render.printing import booklet

from helpers.booklets import has_clear_margins, pages_of
from helpers.support import MAZE

MODULE = maze.parse(MAZE.read_text())
(PENCIL,) = maze.generate(cells=30, seed=1)
INK, RED = (0x22, 0x30, 0x3C), (0xC6, 0x2F, 0x35)


def pixels_of(page, colour):
    return numpy.argwhere((numpy.asarray(page.picture) == colour).all(axis=2))


def colour_finder(page):
    """A function from a point of the field to its colour. The frame is the extent of the ink."""
    down, across = pixels_of(page, INK).T
    left, top, side = min(across) + 1, min(down) + 1, max(across) - min(across) - 1
    return lambda x, y: page.picture.getpixel((left + x * side, top + (1 - y) * side))


def test_a_practice_sheet_gives_nothing_away_and_its_answer_has_every_step():
    sheet, answer = pages_of(booklet([MODULE], solutions=True, title="Übung"))
    solution = maze.solve(MODULE)
    assert all("Übung" in page.text and "KN4BE7" in page.text for page in (sheet, answer))
    assert "Step Number List n Remainder Pick New cell Start 1 2 3 4 5 6 7 8 9" in sheet.text
    assert "K=20" in sheet.text
    assert str(solution.maze.number) not in sheet.text
    for position, step in enumerate(solution.maze.steps, 1):
        *options, chosen = ("-".join(line) for line in (*step.options, step.chosen))
        row = position, step.number, *options, step.n, step.index, chosen, step.discovered
        assert " ".join(map(str, row)) in answer.text
    for leg in solution.legs:
        route = " ".join([leg.start, *leg.cells])
        assert (route in sheet.text, route in answer.text) == (False, True)


@pytest.mark.parametrize("puzzle", [MODULE, PENCIL])
def test_walls_stand_where_the_maze_has_them_and_the_route_is_at_the_back(puzzle):
    task, answer = pages_of(booklet([puzzle], walls=True, solutions=True))
    layout, solution = puzzle.layout, maze.solve(puzzle)
    colour_at = colour_finder(task)

    def is_inked(line):
        (x1, y1), (x2, y2) = layout.line_ends(tuple(map(layout.index, line)))
        return max(colour_at((x1 + x2) / 2, (y1 + y2) / 2)) < 120

    assert tuple(filter(is_inked, layout.lines)) == solution.maze.walls
    assert len(pixels_of(answer, RED)) > len(pixels_of(task, RED)) + 200


def test_a_maze_without_a_serial_shows_its_walls_anyway():
    assert booklet([PENCIL]) == booklet([PENCIL], walls=True)


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_every_layout_stays_on_the_page(per_page):
    (largest,) = maze.generate(cells=20, seed=1)
    puzzles = [MODULE, PENCIL, maze.Puzzle(layout=largest.layout, serial="ZZ9ZZ9")]
    pages = pages_of(booklet(puzzles, per_page=per_page, paper="letter", solutions=True))
    assert sum("Puzzles" in page.text for page in pages) == -(-3 // per_page)
    assert all(map(has_clear_margins, pages))


def test_bad_entries_are_reported_and_the_rest_are_printed(cli, tmp_path):
    puzzles = [replace(MODULE, serial=None), replace(PENCIL, serial="AB1CD2"), MODULE]
    lines = "".join(json.dumps(record_of(puzzle)) + "\n" for puzzle in puzzles)
    run = cli("maze print -", MAZE, "-o", tmp_path / "book.pdf", stdin=lines + "{}\n")
    causes = ["line 1: The serial number is missing", "line 2: A practice sheet", "line 4: A maze"]
    assert run.status == 2
    assert all(cause in line for cause, line in zip(causes, run.err.splitlines(), strict=True))
    assert len(pages_of(tmp_path / "book.pdf")) == 2
    with pytest.raises(KnobelError, match="serial number is missing"):
        booklet(puzzles)


def test_a_maze_that_fails_the_key_check_is_printed_with_a_warning(cli, tmp_path):
    run = cli("maze print", MAZE, "--keys A,A,A -o", tmp_path / "book.pdf")
    assert (run.status, bool(run.err), len(pages_of(tmp_path / "book.pdf"))) == (1, True, 1)


def test_a_maze_too_fine_for_a_pencil_gets_a_warning():
    notes = []
    booklet(maze.generate(cells=1300, seed=1), per_page=6, on_note=notes.append)
    assert ["too fine" in note.text for note in notes] == [True]
