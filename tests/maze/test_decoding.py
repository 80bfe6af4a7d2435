import json

import pytest

from knobel import KnobelError, maze

from helpers.support import MAZE, shared, shared_records

PUZZLE = maze.parse(MAZE.read_text())


def assert_matches(decoded, case):
    def numbers(names):
        return [decoded.layout.cells.index(name) for name in names]

    assert numbers(decoded.border_cells) == case["border_cells"]
    assert numbers([decoded.start_cell]) == [case["start_cell"]]
    for step, expected in zip(decoded.steps, case["steps"], strict=True):
        assert (step.number, step.n, step.index) == tuple(
            expected[k] for k in ("number", "n", "index")
        )
        assert list(map(numbers, step.options)) == expected["options"]
        assert numbers(step.chosen) == expected["chosen"]
    assert list(map(numbers, decoded.passable)) == case["passable"]
    assert list(map(numbers, decoded.walls)) == case["walls"]


@pytest.mark.parametrize("source", [pytest.param("sites", marks=pytest.mark.slow), "polygons"])
def test_the_modules_own_cases_and_the_manuals_example_match_step_for_step(source):
    cases = shared_records("maze/cases.jsonl")
    assert len(cases) == 1200
    for case in [*cases, json.loads(shared("maze/manual-example.json").read_text())]:
        layout = maze.parse(json.dumps({source: case[source]})).layout
        assert_matches(maze.decode(layout, case["serial"]), case)


def test_a_derivation_small_enough_to_follow():
    # B lies along the bottom, with A and C above it. 35 = 3 * 11 + 2, so the start cell is A.
    layout = maze.Layout.from_sites([[0.2, 0.8], [0.5, 0.2], [0.8, 0.8]])
    decoded = maze.decode(layout, "00000Z")
    assert (decoded.number, decoded.border_cells, decoded.start_cell) == (35, ("B", "C", "A"), "A")
    assert [(step.number, step.options, step.chosen) for step in decoded.steps] == [
        (11, (("A", "B"), ("A", "C")), ("A", "C")),
        (5, (("A", "B"), ("B", "C")), ("B", "C")),
    ]
    assert decoded.walls == (("A", "B"),)
    assert decoded.route("a", keys=["B", "A", "A"]) == ["C", "B", "C", "A"]


def test_a_serial_may_be_typed_in_any_case_with_spaces():
    assert maze.decode(PUZZLE.layout, " kn4 be7\n") == maze.decode(PUZZLE.layout, "KN4BE7")


@pytest.mark.parametrize("serial", ["", "KN4BE", "KN4BE77", "KN_BE7", "-N4BE7", "KNßE7", "KN4BÄ7"])
def test_bad_serials(serial):
    with pytest.raises(KnobelError, match="serial"):
        maze.decode(PUZZLE.layout, serial)


def test_solve_as_json(cli):
    run = cli("maze solve --json", MAZE)
    record = run.record
    assert (run.status, record["warnings"], record["cells"]) == (0, [], list("ABCDEFGHIJ"))
    assert record["steps"][0] == {
        "number": str(int("KN4BE7", 36) // len(record["border_cells"])),
        "n": 3,
        "index": 2,
        "options": [["H", "J"], ["A", "H"], ["D", "H"]],
        "chosen": ["D", "H"],
    }
    walk = ["F", *record["route"]]
    assert all(sorted(walk[i : i + 2]) in record["passable"] for i in range(len(walk) - 1))
    remaining = iter(walk)
    assert all(key in remaining for key in record["keys"])
    assert walk[-1] == record["keys"][-1]
    assert cli("maze solve - --json", stdin=run.out).record == record


def test_options_supply_what_the_file_lacks(cli):
    sites = json.dumps({"sites": json.loads(MAZE.read_text())["sites"]})
    assert "--serial" in cli("maze solve -", stdin=sites).err
    assert cli("maze solve - --json --serial kn4be7", stdin=sites).record["route"] is None
    run = cli("maze solve - --json --serial kn4be7 --keys b,d,g --from f", stdin=sites)
    assert run.record == cli("maze solve --json", MAZE).record


def test_explain_prints_a_row_for_every_pick(cli):
    rows = [line.split() for line in cli("maze solve --explain", MAZE).out.splitlines()]
    picks = [row for row in rows if row and (row[0].isdigit() or row[0] == "Start")]
    assert len(picks) == 10
    for _step, number, n, remainder, pick, _new_cell, *options in picks:
        assert len(options) == int(n)
        assert int(number) % int(n) == int(remainder) == options.index(pick)


def test_a_bad_maze_in_a_collection_spoils_no_other(cli):
    good = json.dumps(json.loads(MAZE.read_text()))
    run = cli("maze solve - --json", stdin=f'{good}\n{{"sites": 1}}\n{good}')
    assert run.status == 2
    assert [record.get("status") for record in run.records] == [None, "error", None]


def test_a_pencil_maze_needs_no_serial(cli):
    record = {"sites": [[0.1, 0.5], [0.5, 0.5], [0.9, 0.5]], "passable": [[1, 0]]}
    assert cli("maze solve - --json", stdin=json.dumps(record)).record["walls"] == [["B", "C"]]
    with pytest.raises(KnobelError, match="No way"):
        maze.parse(json.dumps(record)).maze().route("A", keys=["C"])
