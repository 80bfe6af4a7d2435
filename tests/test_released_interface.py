"""Nothing that a release offered may be lost. The fixtures were written by commit 8b6d56f."""

import pickle

import pytest
from starlette.testclient import TestClient

from knobel import maze, sudoku
from knobel.web.app import create_app

from helpers.interface import command_facts, json_facts, python_facts
from helpers.support import HEXADOKU, MAZE, ROOT

RELEASED = ROOT / "tests" / "fixtures" / "released"


def test_every_name_signature_flag_and_json_field_is_kept():
    released = set((RELEASED / "interface.txt").read_text().splitlines())
    assert sorted(released - {*python_facts(), *command_facts(), *json_facts()}) == []


@pytest.mark.parametrize("route", (RELEASED / "routes.txt").read_text().splitlines())
def test_every_route_is_kept(route):
    with TestClient(create_app(), base_url="http://127.0.0.1") as client:
        assert client.request(*route.split()).status_code in (200, 400, 422)


def test_pickles_keep_loading():
    grid, puzzle = pickle.loads((RELEASED / "puzzles.pickle").read_bytes())
    assert grid == next(sudoku.read(HEXADOKU))
    assert "".join(sudoku.solve(grid).answer) == "6A812"
    assert maze.solve(puzzle).route == maze.solve(next(maze.read(MAZE))).route
