import io
import json
import tracemalloc

import pytest

from knobel import KnobelError, maze

from helpers.maze_logs import event, log_lines, strike
from helpers.support import MAZE, shared

PUZZLE = maze.parse(MAZE.read_text())
NOISE = "Direct3D:\n    Version: 11.0\n[Wires #1] Cut the top: wire\n \n(Filename: Line: 51)\n"


def test_the_modules_own_logs(cli):
    expected_logs = json.loads(shared("maze/logs/expected.json").read_text())
    assert sum(map(len, expected_logs.values())) == 66
    for name, modules in expected_logs.items():
        run = cli("maze solve --json", shared(f"maze/logs/{name}"))
        assert (run.status, run.err) == (0, "")
        for record, expected in zip(run.records, modules, strict=True):
            number = record["cells"].index
            assert number(record["start_cell"]) == expected["start_cell"]
            assert list(map(number, record["keys"])) == expected["keys"]
            for field in ("passable", "walls", "strikes"):
                assert [list(map(number, pair)) for pair in record[field]] == expected[field]
            for field in ("module", "serial", "solved"):
                assert record[field] == expected[field]


def test_events_go_to_their_module_and_strikes_are_explained(cli):
    events = [strike(5, 5, 0), event(5, isSolve=True), strike(4, 2, 3)]
    log = NOISE.join(["", *log_lines(4), *log_lines(5), *events])
    run = cli("maze solve - --json", stdin=log)
    assert [(r["module"], r["strikes"], r["solved"], r["warnings"]) for r in run.records] == [
        (4, [["C", "D"]], False, []),
        (5, [["F", "A"]], True, []),
    ]
    text = cli("maze solve -", stdin=log).out
    assert "C to D crosses a wall. It left the list in step 4, when A-C discovered C" in text
    assert "The way round is A, D." in text


def test_differences_from_the_log_are_reported():
    log = "".join([*log_lines(1, played_as=PUZZLE.turned(90)), strike(1, 0, 2)])
    solution = maze.solve(maze.parse(log))
    assert solution.maze.passable == PUZZLE.maze().passable
    assert len(solution.warnings) == 3
    topics = ["border cells", "passable lines", "strike from A to C"]
    assert all(topic in warning for topic, warning in zip(topics, solution.warnings, strict=True))


def test_a_log_that_is_cut_off_still_gives_the_maze():
    drawing, first_event, *_rest = log_lines(1)
    puzzle = maze.parse(drawing + first_event[:40])
    assert (puzzle.serial, puzzle.keys) == (PUZZLE.serial, PUZZLE.keys)
    assert "line 2" in puzzle.warnings[0]


def test_a_damaged_module_spoils_no_other():
    damaged = log_lines(2)
    log = "".join([*log_lines(1)[1:], damaged[0][:300] + "\n", *damaged[1:], *log_lines(3)])
    errors = []
    (good,) = maze.read(io.StringIO(log), on_error=errors.append)
    assert good.history.module == 3
    assert [error.place.line for error in errors] == [1, 12]


def test_the_logs_of_two_launches_in_one_file():
    log = "".join([*log_lines(1), *log_lines(1), strike(1, 2, 3)])
    assert [len(puzzle.history.strikes) for puzzle in maze.read(io.StringIO(log))] == [0, 1]


def test_a_log_without_the_module():
    with pytest.raises(KnobelError, match="No maze"):
        maze.parse("Initialize engine version: 2017.4\n" + NOISE)


def test_a_long_log_is_streamed(tmp_path):
    path = tmp_path / "Player.log"
    filler = ("[Other #1] " + "x" * 200 + "\n") * 50_000
    path.write_text(filler + "".join(log_lines(1)) + filler)
    maze.parse("".join(log_lines(1)))
    tracemalloc.start()
    try:
        assert len(list(maze.read(path))) == 1
        assert tracemalloc.get_traced_memory()[1] < len(filler) / 2
    finally:
        tracemalloc.stop()
