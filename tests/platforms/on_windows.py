"""The installed `knobel` on Windows: under Wine by test_windows.py, and natively in a release.

It needs nothing but pytest and the wheel: pytest --noconftest tests/platforms/on_windows.py
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener
from xml.etree import ElementTree

import pytest

from knobel import KnobelError, _kernel, sudoku
from knobel.cli.parallel.pools import local_pool
from knobel.cli.server.running_servers import running_ports

from helpers.photos import page_of, photographed, printed
from helpers.support import HEXADOKU, MAZE, as_line, is_solution, make_grid

SCRIPTS = Path(sysconfig.get_path("scripts"))
KNOBEL = str(SCRIPTS / "knobel.exe")
EXAMPLE = next(sudoku.read(HEXADOKU))
TITLE = "Rätsel №1"
TITLED = f"# title: {TITLE}\n1...\n..1.\n.2..\n...3\n"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test works in a folder with umlauts and spaces in its name."""
    path = tmp_path / "Jörgs Rätsel №1"
    path.mkdir()
    monkeypatch.chdir(path)
    monkeypatch.setenv("KNOBEL_HOME", str(path / "Spielstände"))
    monkeypatch.setenv("LANGUAGE", "en")
    Path("für dich.txt").write_text(TITLED, encoding="utf-8")
    return path


def knobel(*arguments, typed="", status=0):
    command = [KNOBEL, *map(str, arguments)]
    run = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120)
    assert run.returncode == status, run.stdout + run.stderr
    return run.stderr if status == 2 else run.stdout


def records(*arguments, **options):
    return [json.loads(line) for line in knobel(*arguments, "--json", **options).splitlines()]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_the_kernel_uses_the_best_instruction_set():
    names = _kernel.instruction_sets()
    assert names == os.environ.get("EXPECTED_INSTRUCTION_SETS", " ".join(names)).split()
    assert f"using {names[0]}" in knobel("--version")
    for box in ((2, 3), (3, 3), (4, 4)):
        grid = make_grid(box, f"1-{box[0] * box[1]}", share=0.3)
        by_sat = sudoku.count(grid, limit=50, engine="sat").count
        assert {_kernel.search(*box, grid.values, (), 50, 60, int, it)[0] for it in names} == {
            by_sat
        }


def test_exceptions_cross_the_kernel():
    with pytest.raises(ValueError, match="one byte for each cell"):
        _kernel.search(4, 4, b"short", (), 2, 60, int, "baseline")
    with pytest.raises(ZeroDivisionError):
        sudoku.count(make_grid(share=0), limit=10**15, progress=lambda _count: 1 / 0)


def test_a_hexadoku_is_solved_and_printed():
    solution = sudoku.parse(knobel("sudoku", "solve", HEXADOKU))
    assert is_solution(solution, EXAMPLE)
    knobel("sudoku", "print", HEXADOKU, "-o", "Heft für Jörg.pdf")
    assert Path("Heft für Jörg.pdf").read_bytes().startswith(b"%PDF-")


def test_a_maze_is_solved_and_drawn():
    (record,) = records("maze", "solve", MAZE, "-o", "Übersicht.svg")
    assert record["route"][-1] == record["keys"][-1]
    assert ElementTree.parse("Übersicht.svg").getroot().tag.endswith("svg")


def test_a_redirect_reads_back():
    convert = f'"{KNOBEL}" sudoku convert "für dich.txt"'
    line = f"{convert} > b.txt && {convert} --to svg > b.svg"
    subprocess.run(line, shell=True, check=True, **PIPES)
    # Windows PowerShell's redirection writes UTF-16.
    Path("c.txt").write_text(Path("b.txt").read_text("utf-8"), "utf-16")
    assert [it["title"] for it in records("sudoku", "convert", "b.txt", "c.txt")] == [TITLE] * 2
    assert TITLE in "".join(ElementTree.parse("b.svg").getroot().itertext())


def test_wildcards():
    shutil.copy(HEXADOKU, "a [1].txt")
    assert [it["size"] for it in records("sudoku", "convert", "*.txt")] == [16, 4]
    assert "no such file" in knobel("sudoku", "solve", "*.csv", status=2)


def test_german_and_the_language_of_windows(monkeypatch):
    assert "einzige Lösung" in knobel("sudoku", "solve", HEXADOKU, "--lang", "de")
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    is_german = ctypes.windll.kernel32.GetUserDefaultUILanguage() == 0x407
    assert is_german or "EXPECT_GERMAN_WINDOWS" not in os.environ
    assert ("einzige Lösung" in knobel("sudoku", "solve", HEXADOKU)) == is_german


def test_a_batch_on_two_cores():
    grids = [make_grid((3, 3), "1-9", share=0.8, seed=seed) for seed in range(30)]
    Path("many.txt").write_text("\n".join(map(as_line, grids)))
    expected = [list(sudoku.solve(grid, engine="sat").solution.cells) for grid in grids]
    for engine in ("kernel", "sat"):
        solved = records("sudoku", "solve", "many.txt", "--jobs", "2", "--engine", engine)
        assert [record["solution"] for record in solved] == expected


def test_a_pool_keeps_to_the_limit_of_windows(monkeypatch):
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor.submit", lambda *_arguments: None)
    with local_pool(200, in_threads=False) as pool:
        assert pool._max_workers == 61


def test_a_closed_pipe_ends_the_command_quietly():
    Path("many.txt").write_text((as_line(EXAMPLE) + "\n") * 5000)
    with subprocess.Popen([KNOBEL, "sudoku", "convert", "many.txt"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("name", ["aux.svg", "ab:c.svg", "why?.svg", "dot.svg."])
def test_forbidden_names_are_refused(name, folder):
    assert "Windows does not allow" in knobel("maze", "solve", MAZE, "-o", name, status=2)
    with pytest.raises(KnobelError, match="Windows does not allow"):
        sudoku.Game(EXAMPLE).save(name)
    assert [path.name for path in folder.iterdir() if path.is_file()] == ["für dich.txt"]


def test_the_shell_plays_and_saves():
    shown = knobel("sudoku", "play", "für dich.txt", "--auto=off", typed="set 3 1 2\nsave ä.json\n")
    assert "\x1b" not in shown
    assert sudoku.Game.load("ä.json").moves == 1


def test_one_process_saves_while_another_reads():
    sudoku.Game(sudoku.parse(TITLED), auto="off").save("game.json")
    Path("moves.txt").write_text("set 3 1 2\nsave game.json\nundo\nsave game.json\n" * 15)
    command = [KNOBEL, "sudoku", "play", "game.json", "--json"]
    with subprocess.Popen(command, **PIPES) as player:
        reads = []

        def read_on():
            while player.poll() is None:
                reads.append(sudoku.Game.load("game.json").moves)

        reader = threading.Thread(target=read_on)
        reader.start()
        answers, _messages = player.communicate(Path("moves.txt").read_bytes(), timeout=120)
        reader.join()
    assert [json.loads(line).get("error") for line in answers.splitlines()] == [None] * 60
    assert set(reads) == {0, 1}


def test_two_processes_do_not_overwrite_each_other():
    game = sudoku.Game(sudoku.parse(TITLED), auto="off")
    game.save("game.json")
    knobel("sudoku", "play", "game.json", typed="set 3 1 2\nsave game.json\n")
    with pytest.raises(KnobelError, match="Another program"):
        game.save("game.json")


def test_a_save_waits_for_a_program_that_has_the_file_open():
    game = sudoku.Game(EXAMPLE)
    game.save("game.json")
    with Path("game.json").open("rb") as held:
        with pytest.raises(KnobelError, match="cannot be saved"):
            game.save("game.json")
        threading.Timer(0.2, held.close).start()
        game.save("game.json")


def test_a_photo():
    Path("Foto ä.jpg").write_bytes(photographed(page_of([printed(EXAMPLE)], across=1), seed=1))
    assert records("sudoku", "convert", "Foto ä.jpg")[0]["puzzle"] == list(EXAMPLE.cells)


def test_the_app_starts_without_a_console_and_only_once(monkeypatch):
    from knobel.cli.server import launcher

    with subprocess.Popen([SCRIPTS / "knobel-app.exe", "--no-browser", "--port", "0"]) as app:
        try:
            (port,) = eventually(running_ports)
            address = f"http://127.0.0.1:{port}/"
            fetch = build_opener(ProxyHandler({})).open
            with fetch(address + "main.js", timeout=120) as script:
                assert "javascript" in script.headers["Content-Type"]
            body = json.dumps({"puzzle": json.loads(sudoku.convert(EXAMPLE, to="json"))})
            headers = {"Content-Type": "application/json"}
            with fetch(Request(address + "api/sudoku/games", body.encode(), headers)) as answer:
                name = json.load(answer)["name"]
            assert [game["name"] for game in records("sudoku", "games")] == [name]

            opened = []
            monkeypatch.setattr("webbrowser.open", opened.append)
            monkeypatch.setattr(sys, "argv", ["knobel-app"])
            launcher.main()
            assert opened == [address]
            assert "cannot be used" in knobel("serve", "--no-browser", "--port", port, status=2)

            knobel("serve", "--stop")
            assert app.wait(60) == 130
        finally:
            app.kill()
    assert running_ports() == []
