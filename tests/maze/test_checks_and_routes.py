from dataclasses import replace

import pytest

from knobel import maze

from helpers.support import MAZE, shared

PUZZLE = maze.parse(MAZE.read_text())


@pytest.mark.slow
def test_none_of_the_modules_own_cases_is_flagged():
    for puzzle in maze.read(shared("maze/cases.jsonl")):
        solution = maze.solve(puzzle)
        assert (solution.plausible, solution.warnings) == (True, ())


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_turning_moves_contacts_and_polygons_alike(degrees, mirrored):
    turned = PUZZLE.layout.turned(degrees, mirrored=mirrored)
    rebuilt = maze.Layout.from_polygons(turned.polygons)
    assert maze.decode(turned, "KN4BE7").steps == maze.decode(rebuilt, "KN4BE7").steps


def test_turns_are_clockwise():
    left_and_right = maze.Layout.from_sites([[0.2, 0.5], [0.8, 0.5]])
    assert min(y for _x, y in left_and_right.turned(90).polygons[0]) == pytest.approx(0.5)


def test_a_layout_upside_down_is_flagged_and_mended(cli):
    upside_down = cli("maze convert --turn 180", MAZE).out
    run = cli("maze solve - --json", stdin=upside_down)
    assert run.status == 1
    assert run.record["route"]
    assert "--turn 180" in " ".join(run.record["warnings"])
    assert cli("maze solve - --turn 180", stdin=upside_down).status == 0
    assert "neither turned nor mirrored" in cli("maze solve --turn 180", MAZE).err


@pytest.mark.parametrize("typed", ["KM4BE7", "KN4DE7", "KN4BF7", "KN48E7"])
def test_a_misheard_or_misread_serial_is_flagged_and_mended(cli, typed):
    run = cli("maze solve --serial", typed, MAZE)
    assert run.status == 1
    assert "KN4BE7" in run.err


def test_a_serial_that_the_game_cannot_produce_is_only_a_warning():
    solution = maze.solve(replace(PUZZLE, serial="KN4BEO", keys=None))
    assert solution.plausible
    assert "KN4BE0?" in solution.warnings[0]


def test_the_players_cell_counts_only_at_the_start(cli):
    assert cli("maze solve --from C", MAZE).status == 1
    assert cli("maze solve --from C --collected 0", MAZE).status == 0


def test_other_sizes_are_not_checked():
    layout = maze.Layout.from_sites([[0.1, 0.5], [0.5, 0.5], [0.9, 0.5]])
    solution = maze.solve(maze.Puzzle(layout=layout, serial="KN4BE7", keys=("A", "B", "C")))
    assert (solution.plausible, solution.warnings) == (True, ())


def test_the_legs_between_the_keys_come_before_the_player_is_known():
    solution = maze.solve(replace(PUZZLE, player_start=None))
    assert solution.route is None
    assert [(leg.start, leg.goal, "".join(leg.cells)) for leg in solution.legs] == [
        ("B", "yellow", "CAD"),
        ("D", "blue", "HJIG"),
    ]


@pytest.mark.parametrize(("collected", "route"), [(0, "CBCADHJIG"), (1, "DHJIG"), (3, "")])
def test_the_route_picks_up_after_a_strike(cli, collected, route):
    run = cli(f"maze solve --json --from a --collected {collected}", MAZE)
    assert run.record["route"] == list(route)


def test_with_a_key_taken_the_files_start_is_not_the_players_cell(cli):
    assert cli("maze solve --json --collected 1", MAZE).record["route"] is None


def test_twitch_commands(cli):
    start = cli("maze solve --twitch 7 --letters mpdqrstuvw", MAZE)
    assert start.out.endswith("blue key: H, J, I, G.\n!7 W U Q M D P D M Q U W V T\n")
    resumed = cli("maze solve --json --twitch 7 --from J --collected 2 --letters i=x,g=o", MAZE)
    assert resumed.record["twitch"] == ["!7 go", "!7 X O"]


@pytest.mark.parametrize(
    "options",
    ["--twitch 7", "--letters ABC", "--letters AABCDEFGHI", "--letters A=X", "--letters A=1"],
)
def test_twitch_needs_the_modules_own_letters(cli, options):
    run = cli("maze solve", options, MAZE)
    assert (run.status, run.out) == (2, "")
