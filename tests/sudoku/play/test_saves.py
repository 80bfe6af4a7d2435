import errno
import json
import os
import random
import shutil
import subprocess
import time

import pytest

from knobel import KnobelError, sudoku

from helpers.support import HEXADOKU, KNOBEL, ROOT, make_grid

PUZZLE = sudoku.parse(HEXADOKU.read_text())
VERSION_1 = ROOT / "tests" / "fixtures" / "game-version-1.json"


def games_in(home):
    return sorted(home.glob("games/*.json"))


def test_a_version_1_file_opens_whole(tmp_path):
    game = sudoku.Game.load(VERSION_1)
    assert (game.puzzle.title, game.puzzle.answer_cells) == ("Rätsel №1", ((3, 2), (3, 3)))
    assert sudoku.convert(game.grid, to="line") == "12.............."
    assert (game.moves, game.marks, game.candidates((1, 0))) == (2, {"guess": 4}, ["4"])
    assert [game.describe(move) for move in range(1, 10)] == [
        *("set 2 r1c2", "remove 3 r2c1", "fill", "set 3 r1c3", "erase r1c3"),
        *("restore 3 r2c1", "auto hidden", "solve", "set 1 r4c4"),
    ]
    game.redo()
    assert game.current_move == 3
    game.goto(8)
    assert (game.solved, game.auto) == (True, "hidden")
    sudoku.Game.load(VERSION_1).save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(VERSION_1.read_text())


def edited(**changes):
    return json.dumps(json.loads(VERSION_1.read_text()) | changes)


def one_move(parent=0, **change):
    moves = [{"parent": parent, "kind": "set", "changes": [change]}]
    return edited(moves=moves, current=1, redo=[], marks={})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (edited(version=99, moves="anything"), "newer Knobel"),
        (VERSION_1.read_text()[:300], "damaged"),
        (edited(current=99), "damaged"),
        (edited(marks={"\x1b": 1}), "damaged"),
        (edited(colours=[]), "damaged"),
        (one_move(op="set", cell=[0, 0], symbol="2"), "given"),
        (one_move(op="set", cell=[0, -1], symbol="2"), "outside"),
        (one_move(op="set", cell=[0, 1], symbol="7"), "damaged"),
        (one_move(op="paint", cell=[0, 1]), "damaged"),
        (one_move(parent=1, op="erase", cell=[0, 1]), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left_untouched(cli, tmp_path, content, cause):
    (path := tmp_path / "game.json").write_text(content)
    run = cli("sudoku play", path, stdin="set 3 2 2")
    assert run.status == 2
    assert cause in run.err
    with pytest.raises(KnobelError, match="not overwritten"):
        sudoku.Game(PUZZLE).save(path)
    assert path.read_text() == content


def test_save_overwrites_nothing_but_a_saved_game(cli, tmp_path):
    shutil.copy(HEXADOKU, puzzle := tmp_path / "puzzle.txt")
    shutil.copy(VERSION_1, old := tmp_path / "my game.json")
    commands = f'save {puzzle}\nsave {tmp_path}\nsave "{old}"'
    records = cli("sudoku play --json", puzzle, stdin=commands).records
    assert ["error" in record for record in records] == [True, True, False]
    assert puzzle.read_text() == HEXADOKU.read_text()
    assert sudoku.Game.load(old).puzzle == PUZZLE
    assert next(sudoku.read(old)) == PUZZLE


def test_every_move_is_saved_listed_and_resumed(cli, home):
    assert cli("sudoku resume").status == 2
    played = cli("sudoku play --json", HEXADOKU, stdin="set D 0 1\nset 4 0 0\nundo").records
    listed = cli("sudoku games --json").record
    assert (listed["title"], listed["moves"]) == ("Knobel example", 1)
    assert listed["name"] in cli("sudoku games").out
    assert cli("sudoku resume --json", stdin="show\nredo").records == played[:0:-1]
    assert cli("sudoku resume --json", listed["name"], stdin="show").record["moves"] == 2
    assert len(games_in(home)) == 1


def test_a_save_outside_the_data_folder_changes_only_on_save(cli, home, tmp_path):
    shutil.copy(VERSION_1, path := tmp_path / "game.json")
    cli("sudoku play", path, stdin="solve")
    assert path.read_text() == VERSION_1.read_text()
    assert sudoku.Game.load(*games_in(home)).solved


def test_two_programs_do_not_overwrite_each_other(cli, home):
    from knobel.sudoku.play.saved_games import Autosave

    cli("sudoku play", HEXADOKU, stdin="mark start")
    (path,) = games_in(home)
    first, second = (Autosave(sudoku.Game.load(path), path) for _program in range(2))
    first.game.set((0, 0), "E")
    second.game.set((0, 0), "4")
    assert first.save() is None
    with pytest.raises(KnobelError, match="Another program"):
        second.game.save(path)
    assert "Another program" in second.save()
    assert [sudoku.Game.load(it.path).grid[0, 0] for it in (first, second)] == ["E", "4"]


def test_a_full_disk_damages_nothing_and_is_reported(cli, home, monkeypatch):
    cli("sudoku play", HEXADOKU, stdin="set D 0 1")
    (path,) = games_in(home)
    before = path.read_bytes()

    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    run = cli("sudoku resume --json", stdin="set 4 0 0")
    assert run.record["moves"] == 2
    assert "No space left" in run.record["warning"]
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


def test_saving_elsewhere_works_without_a_data_folder(cli, home, tmp_path):
    home.write_text("a file in the folder's place")
    run = cli("sudoku play --json", HEXADOKU, stdin=f"set D 0 1\nsave {tmp_path / 'game.json'}")
    assert "warning" in run.records[0]
    assert sudoku.Game.load(tmp_path / "game.json").moves == 1


@pytest.mark.slow
def test_a_kill_at_any_moment_keeps_every_acknowledged_move(tmp_path):
    rng = random.Random(1)
    (puzzle := tmp_path / "empty.txt").write_text(sudoku.convert(make_grid(share=0)))
    commands = [f"set {(number % 16 + number // 16) % 16:X} 0 0" for number in range(1000)]
    (script := tmp_path / "moves.txt").write_text("\n".join(commands))
    for attempt in range(100):
        home = tmp_path / str(attempt)
        with (
            script.open() as moves,
            subprocess.Popen(
                [*KNOBEL, "sudoku", "play", str(puzzle), "--json"],
                stdin=moves,
                stdout=subprocess.PIPE,
                env=os.environ | {"KNOBEL_HOME": str(home)},
            ) as shell,
        ):
            first = shell.stdout.readline()
            time.sleep(rng.uniform(0, 0.05))
            shell.kill()
            acknowledged = (first + shell.stdout.read()).count(b"\n")
        game = sudoku.Game.load(*games_in(home))
        assert game.moves - acknowledged in (0, 1)
        assert game.describe(acknowledged) == commands[acknowledged - 1][:-3] + "r0c0"
