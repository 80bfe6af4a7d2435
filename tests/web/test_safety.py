import json
import socket
import threading
from itertools import product
from time import sleep

import httpx2
import pytest
import uvicorn

from knobel import sudoku
from knobel.files.sources import MAX_BYTES
from knobel.web import adapter
from knobel.web.app import create_app

from helpers.browsing import Server

PATHS = ["/", "/main.js", "/api/messages", "/api/sudoku/games", "/nowhere"]


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ({"Host": "example.test"}, 400),
        ({"Host": "127.0.0.1.example.test"}, 400),
        ({"Host": "localhost:80@example.test"}, 400),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1:1234"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, header, status):
    for method, path in product(("GET", "POST", "OPTIONS"), PATHS):
        assert client.request(method, path, headers=header).status_code == status


def test_the_apps_own_pages_are_answered(client):
    own = {"Host": "localhost:8416", "Origin": "http://localhost:8416"}
    assert client.get("/api/sudoku/games", headers=own).status_code == 200


def test_a_link_from_elsewhere_reaches_the_pages_only(client):
    link = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=link).status_code == 200
    assert client.get("/api/sudoku/games", headers=link).status_code == 403


@pytest.mark.parametrize("path", PATHS)
def test_every_answer_has_the_strict_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'self';")
    assert sources == {"'self'", "'none'"}


@pytest.mark.parametrize("path", ["/api/sudoku/read", "/api/sudoku/games"])
def test_a_body_past_the_limit_is_refused_with_or_without_its_length(client, path):
    for body in (bytes(MAX_BYTES + 1), iter([bytes(MAX_BYTES), b" "])):
        response = client.post(path, content=body)
        assert (response.status_code, "32 MiB" in response.json()["error"]) == (413, True)


def test_no_request_names_a_path(client, home):
    name = client.post("/api/sudoku/games", json=blank_game(client)).json()["name"]
    outside = home / "outside.json"
    outside.write_bytes((home / "games" / f"{name}.json").read_bytes())
    for target in ("..%2Foutside", "..%5Coutside", "%00", str(outside)):
        for method in ("GET", "DELETE"):
            assert client.request(method, f"/api/sudoku/games/{target}").is_client_error
    assert outside.exists()
    for page in ("/%2e%2e/app.py", "/%00"):
        assert client.get(page).status_code == 404


@pytest.mark.parametrize("body", ["", "{", "[]", '{"puzzle": 1}', "[" * 100_000, b"\xff\xfe"])
def test_a_malformed_body_is_refused_in_words(client, body):
    as_json = {"Content-Type": "application/json"}
    response = client.post("/api/sudoku/games", content=body, headers=as_json)
    assert response.is_client_error
    assert response.json()["error"]


def test_a_search_has_a_time_limit(client, monkeypatch):
    monkeypatch.setattr(adapter, "SECONDS_ALLOWED", 0)
    response = client.post("/api/sudoku/puzzles/generate", json={"level": "extreme"})
    assert (response.status_code, "too long" in response.json()["error"]) == (503, True)


def test_slow_work_blocks_nothing_and_ends_when_the_page_hangs_up(monkeypatch):
    started, ended = threading.Event(), threading.Event()

    def endless(*, progress, **_options):
        started.set()
        try:
            while True:
                progress(0)
                sleep(0.01)
        finally:
            ended.set()

    monkeypatch.setattr(sudoku, "generate", endless)
    server = uvicorn.Server(uvicorn.Config(create_app(), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        host, port = listener.getsockname()
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with ordering_a_puzzle(port, level="hard"):
                assert started.wait(20)
                assert httpx2.get(f"http://{host}:{port}/", trust_env=False).is_success
                assert not ended.is_set()
            assert ended.wait(20)
        finally:
            server.should_exit = True
            thread.join()


def test_ctrl_c_does_not_wait_for_slow_work(home):
    with Server(home, "--lang", "de") as server:
        order = ordering_a_puzzle(server.port, level="extreme", symbols="A-Y")
        messages = httpx2.get(f"{server.url}api/messages", trust_env=False).json()
    order.close()
    assert messages["language"] == "de"


def test_a_port_in_use_is_refused_in_words(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli(f"serve --no-browser --port {taken.getsockname()[1]}")
    assert (run.status, "cannot be used" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "fr-CH, de;q=0.9, en;q=0.8"}, "de"),
        ({"Accept-Language": "de", "Knobel-Language": "en"}, "en"),
        ({"Knobel-Language": "../de"}, "en"),
    ],
)
def test_pages_and_refusals_speak_the_users_language(client, headers, language):
    catalogue = client.get("/api/messages", headers=headers).json()
    refusal = client.get("/api/sudoku/games/none", headers=headers).json()["error"]
    assert catalogue["language"] == language
    assert ("Cancel" in catalogue["messages"]) == ("Es gibt kein" in refusal) == (language == "de")


def blank_game(client):
    return {"puzzle": client.post("/api/sudoku/puzzles/blank", json={}).json()["puzzle"]}


def ordering_a_puzzle(port, **order):
    body = json.dumps(order)
    connection = socket.create_connection(("127.0.0.1", port))
    connection.sendall(
        "POST /api/sudoku/puzzles/generate HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    return connection
