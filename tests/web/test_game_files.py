import os
import shutil
import sys
from urllib.parse import quote

import pytest

from helpers.support import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_saved_game_whose_name_is_not_utf8(client, cli, home):
    (home / "games").mkdir(parents=True)
    path = home / "games" / os.fsdecode(b"r\xe4tsel.json")
    shutil.copy(ROOT / "tests/fixtures/game-version-1.json", path)
    (listed,) = client.get("/api/sudoku/games").json()["games"]
    address = f"/api/sudoku/games/{quote(listed['name'])}"
    turn = {"revision": client.get(address).json()["revision"], "action": {"type": "undo"}}
    assert client.post(f"{address}/actions", json=turn).is_success
    assert list(path.parent.iterdir()) == [path]

    assert listed["name"] in cli("sudoku games").out
    assert cli("sudoku resume 1", stdin="redo\n").status == 0
    assert cli("sudoku hint", path).status != 2

    path.write_text("damaged")
    assert client.get("/api/sudoku/games").is_success
    assert client.delete(address).is_success
    assert not path.exists()
