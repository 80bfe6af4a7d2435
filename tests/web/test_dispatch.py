import subprocess
import sys

import pytest

from helpers.support import HEXADOKU

WITHOUT_A_FRAMEWORK = """
import json, sys, threading
from pathlib import Path
from knobel.app.dispatch import App, Request

class InMemory(dict):
    read = dict.get
    def write(self, name, content, *, replacing):
        assert self.get(name) == replacing
        self[name] = content

app = App(InMemory())
def ask(method, path, body=b""):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    reply = app.answer(Request(method, f"sudoku/{path}", content=content))
    assert reply.status == 200, reply
    return json.loads(reply.content)

(entry,) = ask("POST", "read", Path(sys.argv[1]).read_bytes())["entries"]
path = "games/" + ask("POST", "games", {"puzzle": entry["puzzle"]})["name"]
game = ask("GET", path)
assert ask("GET", f"{path}/hint")["step"]
turn = {"revision": game["revision"], "action": {"type": "apply"}}
assert ask("POST", f"{path}/actions", turn)["free"] == game["free"] - 1
assert threading.active_count() == 1
print(sorted({"fastapi", "starlette", "uvicorn", "numpy", "networkx"} & sys.modules.keys()))
"""


def test_a_game_is_played_with_no_web_framework_imported():
    command = [sys.executable, "-c", WITHOUT_A_FRAMEWORK, HEXADOKU]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("[]\n", "")


@pytest.mark.parametrize(
    ("request_line", "status"),
    [
        ("GET nowhere", 404),
        ("GET routing", 404),
        ("GET sudoku/nowhere", 404),
        ("DELETE sudoku/games", 405),
        ("GET sudoku/games?start=-1", 422),
        ("POST sudoku/games", 422),
    ],
)
def test_a_request_that_fits_no_route_is_refused_in_words(client, request_line, status):
    method, path = request_line.split()
    response = client.request(method, f"/api/{path}")
    assert (response.status_code, bool(response.json()["error"])) == (status, True)
