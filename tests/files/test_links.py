import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace

import pytest

from knobel import KnobelError, maze, sudoku
from knobel.maze.formats.links import link_of
from knobel.sudoku.formats.records import record_of

from helpers.support import HEXADOKU, MAZE, ROOT, make_grid

PUZZLE = sudoku.parse(HEXADOKU.read_text())
LINK = sudoku.convert(PUZZLE, to="link")
FIXTURES = ROOT / "tests" / "fixtures"


def position():
    game = sudoku.Game(PUZZLE, auto="off")
    game.set((0, 0), "4")
    return game.position


def link_holding(content):
    return "https://example.org/#/sudoku/link/1." + urlsafe_b64encode(
        zlib.compress(content)
    ).decode().rstrip("=")


@pytest.mark.parametrize(
    "grid",
    [
        PUZZLE,
        position(),
        make_grid((2, 3), "1-6"),
        make_grid((6, 6), "1-36"),
        replace(PUZZLE, title="<b>Größe</b> & #1"),
    ],
)
def test_a_link_reads_back_with_all_that_is_known(grid):
    assert record_of(sudoku.parse(sudoku.convert(grid, to="link"))) == record_of(grid)


def test_links_of_version_1_keep_opening():
    grids = list(sudoku.read(FIXTURES / "sudoku-links-version-1.txt"))
    assert list(map(record_of, grids)) == [record_of(PUZZLE), record_of(position())]


@pytest.mark.parametrize(
    "text",
    [
        "Hello,\r\n\r\ntry this one: {}.\r\n",
        "<{}>",
        "[Hexadoku]({})",
        "> {}",
        "[InternetShortcut]\nURL={}\n",
    ],
)
def test_a_link_is_found_among_other_text(text):
    assert sudoku.parse(text.format(LINK)) == PUZZLE


def test_no_slip_in_a_link_gives_another_puzzle():
    start = LINK.index("/link/") + len("/link/")
    # The last character may have bits to spare.
    for at in range(start, len(LINK) - 1):
        for damaged in (LINK[:at], LINK[:at] + LINK[at + 1 :], f"{LINK[:at]}\n{LINK[at:]}"):
            with pytest.raises(KnobelError):
                sudoku.parse(damaged)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK[:-9], "damaged or incomplete"),
        (LINK.replace("link/1.", "link/2."), "newer Knobel"),
        (LINK.replace("sudoku", "maze"), "holds a maze"),
        (LINK + "A" * 40_000, "more than any puzzle"),
        (link_holding(b" " * 2**24), "more than any puzzle"),
        (link_holding(b"[" * 10**5), "damaged"),
        (link_holding(b"[1]"), "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_link_is_refused_in_words(link, cause):
    with pytest.raises(KnobelError, match=cause):
        sudoku.parse(link)


def test_the_command_line_writes_links_to_any_address(cli):
    assert cli("sudoku convert --to link", HEXADOKU).out.startswith("http://127.0.0.1:8416/#/")
    link = cli("sudoku convert --to link --base https://example.org/k/", HEXADOKU).out
    assert link.startswith("https://example.org/k/#/sudoku/link/1.")
    assert cli("sudoku solve - --json", stdin=link).record["answer"] == list("6A812")
    refused = cli("sudoku convert --to link --base example.org", HEXADOKU)
    assert (refused.status, "not a web address" in refused.err) == (2, True)


def test_a_mazes_link_keeps_its_route():
    dictated = next(maze.read(ROOT / "examples" / "dictation.txt"))
    for puzzle in (dictated, *maze.generate(count=20, seed=1)):
        read = maze.parse(f"Look:\n{link_of(puzzle)}\n")
        assert (read.layout.rings, read.keys) == (puzzle.layout.rings, puzzle.keys)
        assert maze.solve(read).route == maze.solve(puzzle).route


def test_a_mazes_link_keeps_single_keys_and_a_pencil_mazes_passages():
    begun = next(maze.read(MAZE)).with_keys([None, "D", None])
    assert maze.parse(link_of(begun)).known_keys == (None, "D", None)
    pencil = next(maze.generate(cells=40, seed=1))
    assert maze.parse(link_of(pencil)).passable == pencil.passable


def test_a_mazes_link_of_version_1_keeps_opening(cli):
    route = cli("maze solve --json", MAZE).record["route"]
    assert cli("maze solve --json", FIXTURES / "maze-link-version-1.txt").record["route"] == route
    link = cli("maze convert --to link", MAZE).out
    assert cli("maze solve - --json", stdin=link).record["route"] == route
    assert "holds a Sudoku" in cli("maze solve -", stdin=LINK).err
