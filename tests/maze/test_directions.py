import json
from dataclasses import replace
from itertools import product

from knobel import maze
from knobel.maze.directions import directions
from knobel.maze.formats.dictation import as_dictation

from helpers.support import MAZE, ROOT

PUZZLE = maze.parse(MAZE.read_text())


def neighbours(layout, cell):
    return [layout.cells[it] for it in layout.rings[layout.index(cell)] if it >= 0]


def test_each_tap_has_a_direction(cli):
    record = cli("maze solve --json", MAZE).record
    assert list(zip(record["route"], record["directions"], strict=True))[:5] == [
        ("J", "up and left, to the neighbour that touches the left"),
        ("H", "up along the left side, to the top-left corner"),
        ("D", "right along the top, to the top-right corner"),
        ("A", "down and left, to the neighbour that touches no side"),
        ("C", "right, to the first neighbour clockwise from the cell you came from"),
    ]
    assert "  H: up along the left side, to the top-left corner\n" in cli("maze solve", MAZE).out
    assert maze.solve(replace(PUZZLE, player_start=None)).directions is None


def test_a_direction_fits_one_neighbour_only():
    for puzzle, sketched in product(maze.generate(count=8, seed=2), (False, True)):
        layout = replace(puzzle.layout, sketched=sketched)
        for cell in layout.cells:
            around = neighbours(layout, cell)
            for before in ([], *([it] for it in around)):
                phrases = {directions(layout, [*before, cell, it])[-1] for it in around}
                assert len(phrases) == len(around)


def test_a_dictation_gives_only_what_is_certain(cli):
    certain = maze.solve(replace(PUZZLE, layout=replace(PUZZLE.layout, sketched=True))).directions
    assert certain[0] == "to the neighbour that touches the left"
    dictated = replace(maze.parse(as_dictation(PUZZLE)), player_start="F")
    assert maze.solve(dictated).directions == certain
    converted = cli("maze convert", ROOT / "examples" / "border.txt").record
    assert maze.solve(maze.parse(json.dumps(converted))).directions == certain
