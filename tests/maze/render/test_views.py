import json
from xml.etree import ElementTree

import pytest

from knobel import KnobelError, maze, sudoku

from helpers.support import HEXADOKU, MAZE

PUZZLE = maze.parse(MAZE.read_text())


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text") if text.text]


def wall_count(svg):
    """The last thick stroke is the frame."""
    paths = ElementTree.fromstring(svg).findall("{*}path[@stroke-width='7.00']")
    return sum(path.get("d").count("M") for path in paths[:-1])


def test_each_view_shows_no_more_than_it_should():
    layout, walls, route = (maze.draw(PUZZLE, view=view) for view in ("layout", "walls", "route"))
    assert [wall_count(svg) for svg in (layout, walls, route)] == [0, 9, 9]
    assert route.count("<g ") - walls.count("<g ") == len(maze.solve(PUZZLE).route)
    assert texts(layout) == [*"ABCDEFGHIJ", "1", "2", "3", "KN4BE7"]


def test_keys_differ_in_shape():
    root = ElementTree.fromstring(maze.draw(PUZZLE, view="layout"))
    markers = [group[0].tag for group in root.findall("{*}g[@transform]")[-3:]]
    assert len(set(markers)) == 3


def test_every_step_numbers_its_list():
    decoded = PUZZLE.maze()
    sizes = [len(decoded.border_cells), *(step.n for step in decoded.steps)]
    for step, size in enumerate(sizes):
        assert texts(maze.draw(PUZZLE, step=step))[10:-1] == list(map(str, range(size)))
    with pytest.raises(KnobelError, match="no step 10"):
        maze.draw(PUZZLE, step=10)


def test_names_stay_text(cli):
    record = {"sites": [[0.2, 0.5], [0.8, 0.5]], "cells": ["<script>", 'a&"b']}
    assert texts(cli("maze convert - --to svg", stdin=json.dumps(record)).out) == record["cells"]


def test_each_maze_gets_a_file_and_the_input_is_safe(cli, tmp_path):
    path = tmp_path / "two.json"
    path.write_text(content := cli("maze generate --count 2 --seed 1").out)
    assert cli("maze solve", path, "-o", tmp_path / "out.svg").status == 0
    assert [wall_count(it.read_text()) > 0 for it in sorted(tmp_path.glob("out*.svg"))] == [
        True
    ] * 2
    assert cli("maze solve", path, "-o", path).status == 2
    assert cli("maze solve", path, "-o", tmp_path / "missing" / "out.svg").status == 2
    assert path.read_text() == content


def test_play_draws_only_the_walls_that_were_hit(cli, tmp_path):
    cli("maze play", MAZE, "-o", tmp_path / "game.svg", stdin="A\nA\n")
    assert wall_count((tmp_path / "game.svg").read_text()) == 1


def test_notebooks():
    assert "J" in texts(PUZZLE.layout._repr_svg_())
    assert wall_count(PUZZLE.maze()._repr_svg_()) == 9
    assert "Knobel example" in texts(sudoku.parse(HEXADOKU.read_text())._repr_svg_())
