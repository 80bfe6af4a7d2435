import io
import zipfile

import numpy as np
import pytest
from cv2 import QRCodeDetector

from knobel import sudoku
from knobel.sudoku.formats.records import record_of

from helpers.support import HEXADOKU, make_grid

PUZZLE = sudoku.parse(HEXADOKU.read_text())


def post(client, path, **body):
    return client.post(f"/api/sudoku/{path}", json=body).json()


def started(client, puzzle=PUZZLE):
    return post(client, "games", puzzle=record_of(puzzle))["name"]


def enter(client, name, cell, symbol):
    revision = client.get(f"/api/sudoku/games/{name}").json()["revision"]
    action = {"type": "enter", "cells": [cell], "symbol": symbol}
    return post(client, f"games/{name}/actions", revision=revision, action=action)


def games_in(home):
    return {path.stem: path.read_bytes() for path in (home / "games").glob("*.json")}


def archive_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_link_holds_the_entries_only_if_asked_and_resumes_its_game(client):
    name = started(client)
    enter(client, name, 0, "4")
    bare, filled = (post(client, "links", game=name, with_entries=it)["link"] for it in (0, 1))
    assert (sudoku.parse(bare).entries, len(sudoku.parse(filled).entries)) == ((), 1)

    opened = post(client, "links/open", link=filled)
    game = enter(client, opened["name"], 1, "7")
    assert [cell["origin"] for cell in game["cells"][:2]] == ["entry", "entry"]
    elsewhere = filled.replace("127.0.0.1:8416", "example.org")
    assert post(client, "links/open", link=elsewhere) == opened | {"resumed": True}
    assert post(client, "links/open", link=bare)["name"] != opened["name"]


def test_a_damaged_link_is_refused_without_a_line_number(client):
    link = sudoku.convert(PUZZLE, to="link")[:-9]
    response = client.post("/api/sudoku/links/open", json={"link": link})
    assert response.json()["error"].startswith("This link is damaged")


def test_the_qr_code_holds_the_link(client):
    answer = post(client, "links", game=started(client, make_grid((3, 3), "1-9")))
    picture = np.full((answer["code"]["size"],) * 2, 255, np.uint8)
    for x, y, length in answer["code"]["runs"]:
        picture[y, x : x + length] = 0
    assert QRCodeDetector().detectAndDecode(picture.repeat(6, 0).repeat(6, 1))[0] == answer["link"]


def test_the_hexadoku_of_a_day_is_that_of_its_seed(client, cli):
    opened = post(client, "daily", date="2026-03-01")
    made = cli("sudoku generate --level medium --answer-cells --seed 20260301 --json").record
    puzzle = client.get(f"/api/sudoku/games/{opened['name']}").json()["puzzle"]
    assert (puzzle["puzzle"], puzzle["title"]) == (made["puzzle"], "Hexadoku of 2026-03-01")
    assert post(client, "daily", date="2026-03-01") == opened | {"resumed": True}


def test_a_backup_brings_games_back_and_replaces_none(client, home):
    kept, deleted, played_on = (started(client, make_grid(seed=seed, share=0)) for seed in range(3))
    enter(client, deleted, 0, "1")
    enter(client, played_on, 0, "2")
    before, backup = games_in(home), client.get("/api/sudoku/backup").content
    client.delete(f"/api/sudoku/games/{deleted}")
    enter(client, played_on, 1, "3")
    newer = games_in(home)[played_on]

    restored = client.post("/api/sudoku/read", content=backup).json()["backup"]
    assert restored == {"added": 2, "present": 1, "errors": []}
    after = games_in(home)
    assert (after[kept], after[deleted], after[played_on]) == (before[kept], before[deleted], newer)
    assert before[played_on] in after.values()
    assert client.post("/api/sudoku/backup", content=backup).json()["added"] == 0


def test_a_backup_names_no_path_and_reports_its_damaged_games(client, home):
    game = sudoku.Game(PUZZLE)
    game.save(home.parent / "game.json")
    content = (home.parent / "game.json").read_bytes()
    backup = archive_of({"knobel-games/..\\..\\out.json": content, "knobel-games/bad.json": "{"})
    restored = client.post("/api/sudoku/backup", content=backup).json()
    assert (restored["added"], restored["errors"][0][:4]) == (1, "bad:")
    assert [name[:2] for name in games_in(home)] == ["20"]


@pytest.mark.parametrize(
    ("files", "length", "cause"),
    [
        ({"other.json": "{}"}, None, "not a backup"),
        ({"knobel-games/a.json": "{}"}, 40, "damaged"),
        ({"knobel-games/a.json": bytes(2**25 + 1)}, None, "may unpack to"),
    ],
)
def test_what_is_no_backup_is_refused(client, files, length, cause):
    response = client.post("/api/sudoku/backup", content=archive_of(files)[:length])
    assert cause in response.json()["error"]
