import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pypdfium2
import pytest

from knobel import sudoku
from knobel.sudoku.formats.records import record_of

from helpers.support import HEXADOKU, ROOT, as_line, make_grid

PUZZLE = sudoku.parse(HEXADOKU.read_text())
SOLUTION = sudoku.solve(PUZZLE).solution


class Tab:
    """Plays as a page does: it names the revision that it saw last."""

    def __init__(self, client, name):
        self.client, self.name, self.path = client, name, f"/api/sudoku/games/{name}"
        self.game = client.get(self.path).json()

    def act(self, kind, **fields):
        turn = {"revision": self.game["revision"], "action": {"type": kind, **fields}}
        response = self.client.post(f"{self.path}/actions", json=turn)
        if response.is_success:
            self.game = response.json()
        return response

    def ask(self, question):
        return self.client.get(f"{self.path}/{question}").json()


def started(client, puzzle=PUZZLE, **options):
    response = client.post("/api/sudoku/games", json={"puzzle": record_of(puzzle), **options})
    return Tab(client, response.json()["name"])


def post(client, route, **body):
    return client.post(f"/api/sudoku/puzzles/{route}", json=body)


def test_the_statistics_are_the_shells(client, cli):
    game = started(client, auto="naked").game
    shell = cli("sudoku resume --json", stdin="counts\n").record
    for figure in ("free", "auto_filled", "combinations"):
        assert game[figure] == shell[figure]
    assert [len(cell["candidates"]) for cell in game["cells"]] == shell["counts"]
    assert sum(game["free_in_units"]) == 3 * game["free"]


def test_auto_fill_does_not_solve_a_puzzle_before_it_is_seen(client):
    game = started(client, make_grid((3, 3), "1-9", share=0.85), auto="hidden").game
    assert (game["auto"], game["solved"]) == ("off", False)


def test_of_two_tabs_the_later_is_refused(client):
    first = started(client)
    second = Tab(client, first.name)
    first.act("enter", cells=[0], symbol="4")
    assert second.act("enter", cells=[1], symbol="7").status_code == 409
    assert Tab(client, first.name).game == first.game


def test_of_simultaneous_moves_exactly_one_is_made(client):
    name = started(client).name
    tabs = [Tab(client, name) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda n: tabs[n].act("paint", cells=[n], colour=1), range(6))
    assert sorted(answer.status_code for answer in answers) == [200] + 5 * [409]


def test_a_move_in_the_shell_is_not_overwritten(client, cli):
    tab = started(client)
    cli("sudoku resume", stdin="set 4 0 0\n")
    assert tab.act("enter", cells=[0], symbol="7").status_code == 409
    tab = Tab(client, tab.name)
    assert tab.game["cells"][0]["value"] == PUZZLE.value_of("4")
    assert tab.act("undo").is_success


def test_a_move_that_cannot_be_saved_is_not_made(client, home):
    tab = started(client)
    obstacle = home / "games" / f".{tab.name}.json.tmp"
    obstacle.mkdir()
    assert "cannot be saved" in tab.act("enter", cells=[0], symbol="4").json()["error"]
    obstacle.rmdir()
    assert tab.act("enter", cells=[1], symbol="7").json()["cells"][0]["value"] == 0


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"kind": "enter", "cells": [3], "symbol": "4"}, "is a given"),
        ({"kind": "enter", "cells": [0], "symbol": "G"}, "not one of the symbols"),
        ({"kind": "note", "cells": [0, 256], "symbol": "4"}, "outside the grid"),
        ({"kind": "grey", "cells": [-1]}, "outside the grid"),
        ({"kind": "paint", "cells": [0], "colour": 7}, "Colours run"),
        ({"kind": "goto", "move": -1}, "no move or mark"),
        ({"kind": "mark", "name": "12"}, "cannot name a mark"),
        ({"kind": "undo"}, "no move to undo"),
        ({"kind": "rewind"}, "No mistake"),
        ({"kind": "save", "path": "x"}, "malformed"),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(client, action, cause):
    tab = started(client)
    assert cause in tab.act(**action).json()["error"]
    assert Tab(client, tab.name).game == tab.game


def test_help_names_a_mistake_before_anything_else(client):
    tab = started(client)
    tab.act("strike", cells=[0], symbol=SOLUTION[0, 0])
    assert tab.ask("hint")["mistake"] == tab.ask("mistake")["mistake"]
    for action in ("apply", "solve"):
        assert "Move 1, striking out" in tab.act(action).json()["error"]
    tab.act("rewind")
    assert tab.act("solve").json()["solved"]
    assert tab.ask("hint")["verdict"] == "Solved!"


def test_help_says_when_the_puzzle_itself_is_wrong(client):
    tab = started(client, sudoku.parse("11..\n....\n.23.\n...4"))
    assert "puzzle itself" in tab.ask("hint")["verdict"]
    assert "puzzle itself" in tab.act("rewind").json()["error"]


def test_a_saved_game_can_be_dropped_and_taken_away_again(client):
    saved = (ROOT / "tests" / "fixtures" / "game-version-1.json").read_bytes()
    tab = Tab(client, client.post("/api/sudoku/read", content=saved).json()["game"])
    assert tab.ask("file") == json.loads(saved)


def test_the_list_pages_through_games_and_shows_damaged_ones(client, home):
    for _ in range(8):
        started(client, make_grid((2, 2), "1-4"))
    (home / "games" / "my game.json").write_text("{")
    pages = [client.get(f"/api/sudoku/games?start={start}").json() for start in (0, 8)]
    assert [(len(page["games"]), page["more"]) for page in pages] == [(8, True), (1, False)]
    assert [it["name"] for page in pages for it in page["games"] if "error" in it] == ["my game"]
    client.delete("/api/sudoku/games/my%20game")
    assert not client.get("/api/sudoku/games").json()["more"]


def test_a_collection_is_read_up_to_a_limit_with_its_faults_in_place(client):
    lines = [as_line(PUZZLE)] * 100
    lines[1] = lines[1][:-3]
    reading = client.post("/api/sudoku/read", content="\n".join(lines)).json()
    assert (len(reading["entries"]), reading["more"]) == (48, True)
    assert "line 2" in reading["entries"][1]["error"]
    assert reading["entries"][2]["puzzle"]["puzzle"] == PUZZLE.cells


def test_a_damaged_picture_is_refused(client):
    assert client.post("/api/sudoku/read", content=b"\x89PNG\r\n\x1a\n...").status_code == 400


@pytest.mark.parametrize("form", ["grid", "line", "csv", "solo", "svg", "json"])
def test_an_export_reads_back(client, form):
    text = post(client, "export", puzzle=record_of(PUZZLE), format=form).text
    assert sudoku.parse(text).values == PUZZLE.values


def test_printing_gives_a_pdf_with_the_title(client):
    pdf = post(client, "print", puzzle=record_of(PUZZLE), solutions=True).content
    with pypdfium2.PdfDocument(pdf) as pages:
        assert len(pages) == 2
        assert "Knobel example" in pages[0].get_textpage().get_text_bounded()


@pytest.mark.parametrize(
    ("kind", "cause"),
    [({"symbols": "1-7"}, "alphabet of 7"), ({"symbols": "1-6", "box": "3x3"}, "do not fit")],
)
def test_an_impossible_grid_is_refused(client, kind, cause):
    assert cause in post(client, "blank", **kind).json()["error"]


@pytest.mark.parametrize(
    "fault",
    [{"puzzle": []}, {"box": [0, 0]}, {"symbols": ["<b>"] * 16}, {"answer_cells": [[0, 99]]}],
)
def test_a_record_that_is_no_puzzle_is_refused(client, fault):
    for route in ("games", "puzzles/status", "puzzles/check", "puzzles/print"):
        response = client.post(f"/api/sudoku/{route}", json={"puzzle": record_of(PUZZLE) | fault})
        assert response.status_code == 400


def test_a_title_with_half_a_surrogate_pair_breaks_nothing(client):
    saved = json.loads((ROOT / "tests" / "fixtures" / "game-version-1.json").read_text())
    saved["puzzle"]["title"] = "half \ud83d"
    client.post("/api/sudoku/read", content=json.dumps(saved))
    assert client.get("/api/sudoku/games").json()["games"][0]["puzzle"]["title"] == "half ?"


def test_verify_names_no_cell_until_asked(client):
    tab = started(client)
    tab.act("enter", cells=[0], symbol="4")
    quiet = client.post(f"{tab.path}/verify", json={}).json()
    assert quiet == {"right": False, "wrong": 1, "text": "1 entry is wrong."}
    shown = client.post(f"{tab.path}/verify?labels_from=1", json={"show": True}).json()
    assert shown["cells"] == [0]
    assert "r1c1" in shown["text"]
    code = "".join(sudoku.solve(PUZZLE).answer)
    assert post(client, "verify", puzzle=record_of(PUZZLE), code=code).json()["right"]


def test_a_game_is_resumed_only_on_request_and_if_nothing_is_lost(client):
    first = started(client)
    first.act("rename", title="Mine")
    assert started(client, resume=True).game["puzzle"]["title"] == "Mine"
    assert started(client, replace(PUZZLE, answer_cells=((0, 0),)), resume=True).name != first.name
    assert started(client).name != first.name
    saved = client.get(f"{first.path}/file").content
    assert client.post("/api/sudoku/read?resume=true", content=saved).json() == {"game": first.name}


def test_a_long_file_is_read_from_any_puzzle_on(client):
    lines = "\n".join([as_line(PUZZLE)] * 50)
    page = client.post("/api/sudoku/read?start=48", content=lines).json()
    assert (len(page["entries"]), page["more"]) == (2, False)
    refusal = client.post("/api/sudoku/read?start=50", content=lines).json()
    assert refusal["error"] == "The file holds only 50 puzzles."
