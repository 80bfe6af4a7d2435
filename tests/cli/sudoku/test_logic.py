import csv
import io
import json
from dataclasses import replace

import pytest

from knobel import sudoku
from knobel.sudoku.play.board import Board

from helpers.support import HEXADOKU

PUZZLE = sudoku.parse(HEXADOKU.read_text())
EASY, BROKEN = "1..4.41.2..3.32.", "11" + "." * 14


def saved(*entries):
    game = sudoku.Game(PUZZLE, auto="off")
    for cell, symbol in entries:
        game.set(cell, symbol)
    return game.to_json()


@pytest.mark.parametrize("command", ["hint", "explain"])
def test_no_solution_is_a_negative_answer_but_a_players_mistake_is_not(cli, command):
    assert cli("sudoku", command, "-", stdin=BROKEN).status == 1
    assert cli("sudoku", command, "-", stdin="." * 16).status == 0
    assert cli("sudoku", command, "-", stdin=saved(((0, 0), "4"))).status == 0


@pytest.mark.parametrize("command", ["explain", "rate", "convert"])
def test_a_saved_game_says_that_it_starts_from_the_clues(cli, command):
    game = saved(((0, 0), "E"))
    run = cli("sudoku", command, "- --json", stdin=game)
    assert ("Only its clues" in run.err, "--position" in run.err) == (True, True)
    from_position = cli("sudoku", command, "- --json --position", stdin=game)
    assert (from_position.status, from_position.out != run.out) == (0, True)
    assert cli("sudoku", command, HEXADOKU).err == ""


def test_the_position_has_one_cell_less_to_explain(cli):
    steps = cli("sudoku explain - --json --position", stdin=saved(((0, 0), "E"))).record["steps"]
    assert sum(len(step["places"]) for step in steps) == PUZZLE.values.count(0) - 1


@pytest.mark.parametrize("command", ["hint", "verify", "rate --position"])
def test_the_timeout_covers_replaying_a_game(cli, monkeypatch, command):
    game = saved(*[((0, 0), symbol) for symbol in "47" * 50])
    replayed, after = [], Board.after
    monkeypatch.setattr(Board, "after", lambda *given: replayed.append(1) or after(*given))
    # Each move that is replayed takes one second on this clock.
    monkeypatch.setattr("knobel.cli.sudoku.saved_games.monotonic", lambda: len(replayed))
    assert cli("sudoku", command, "- --timeout 10", stdin=game).status == 3
    assert len(replayed) == 10


def test_a_hints_picture_never_replaces_a_saved_game(cli, tmp_path):
    (path := tmp_path / "game.json").write_bytes(saved())
    assert cli("sudoku hint", HEXADOKU, "-o", path).status == 2
    assert path.read_bytes() == saved()


def test_hints_follow_the_choice_of_labels(cli, monkeypatch):
    ((row, column), _symbol), *_ = sudoku.hint(PUZZLE).step.places
    assert f"r{row + 1}c{column + 1} is" in cli("sudoku hint --labels-from 1", HEXADOKU).out
    assert f"r{row:X}c{column:X} is" in cli("sudoku hint", HEXADOKU).out
    monkeypatch.setenv("KNOBEL_LABELS_FROM", "1")
    record = cli("sudoku solve --json --jobs 2 --answer r1c16", HEXADOKU).record
    assert record["answer_cells"] == [[0, 15]]


def test_a_rating_that_timed_out_says_so_and_names_no_level(cli):
    out = cli("sudoku rate --timeout 0", HEXADOKU).out
    assert ("timeout" in out, "easy" in out) == (True, False)
    (row,) = csv.DictReader(io.StringIO(cli("sudoku rate --timeout 0 --to csv", HEXADOKU).out))
    assert (row["rating"], row["level"], row["error"]) == ("", "", "Gave up at the timeout.")


def test_rate_names_each_puzzle(cli, tmp_path):
    (path := tmp_path / "two.txt").write_text(f"{EASY}\n{EASY}\n")
    lines = cli("sudoku rate", HEXADOKU, path).out.splitlines()
    assert [line.rsplit(": ", 2)[0] for line in lines] == [
        *("Knobel example", f"{path}, line 1", f"{path}, line 2")
    ]


def test_a_table_of_ratings_keeps_every_row_and_titles_as_text(cli, tmp_path):
    titles = ["=1+1", '@x, "März"', "a;-1", "plain-1"]
    records = [json.dumps({"puzzle": BROKEN})]
    records += [json.dumps({"puzzle": EASY, "title": title}) for title in titles]
    run = cli("sudoku rate - --to csv", stdin="\n".join(records))
    refused, *rows = csv.DictReader(io.StringIO(run.out))
    assert (run.status, "exactly one solution" in refused["error"]) == (2, True)
    assert [row["name"] for row in rows] == ["'=1+1", '\'@x, "März"', "a;'-1", "plain-1"]
    assert {(row["size"], row["clues"], row["level"]) for row in rows} == {("4", "8", "easy")}
    cli("sudoku rate - -o", tmp_path / "ratings.csv", stdin="\n".join(records))
    assert (tmp_path / "ratings.csv").read_text("utf-8-sig") == run.out


def test_a_position_prints_entries_as_entries_and_the_puzzles_solution(cli, tmp_path):
    game, path = saved(((0, 0), "4")), tmp_path / "board.pdf"
    run = cli("sudoku print - --position --solutions -o", path, stdin=game)
    assert (run.status, "no solution" in run.err) == (0, False)
    position = sudoku.Game.from_json(game).position
    as_clue = replace(position, values=position.board, entries=())
    pages = [sudoku.booklet([grid], solutions=True) for grid in (position, PUZZLE, as_clue)]
    assert path.read_bytes() == pages[0]
    assert len(set(pages)) == 3
