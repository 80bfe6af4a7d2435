import json

import pytest

from knobel import KnobelError, maze

from helpers.support import MAZE, shared_records

PUZZLE = maze.parse(MAZE.read_text())
DECODED = PUZZLE.maze()


def test_the_modules_own_games_match_tap_for_tap():
    cases = {case["id"]: case for case in shared_records("maze/cases.jsonl")}
    plays = shared_records("maze/plays.jsonl")
    assert len(plays) == 100
    for play in plays:
        game = maze.Game(maze.parse(json.dumps(cases[play["case_id"]])))
        names = game.puzzle.layout.cells
        for tap in play["taps"]:
            game.tap(names[tap["tap"]])
            assert game.cell == names[tap["cell"]]
            assert game.revealed_walls == tuple(
                (names[a], names[b]) for a, b in tap["revealed_walls"]
            )
            for field in ("keys_collected", "strikes", "phase"):
                assert getattr(game, field) == tap[field]


def test_a_game_with_a_strike():
    game = maze.Game(PUZZLE)
    events = [game.tap(cell) for cell in "AFGAJJHDACBCADHJIGA"]
    assert events[:5] == ["start", "nothing", "nothing", "strike", "start"]
    # D holds the yellow key, which is not due on the first visit.
    assert events[5:11] == ["move"] * 5 + ["key"]
    assert events[-2:] == ["solved", "nothing"]
    assert (game.strikes, game.revealed_walls, game.cell) == (1, (("A", "F"),), "G")


def test_play_answers_every_line(cli):
    taps = ["a", "a", "Z", "a", *"JHDACBCADHJIG", "I"]
    records = cli("maze play --json", MAZE, stdin="\n".join(taps)).records
    assert len(records) == len(taps)
    assert records[1] == {
        "cell": "F",
        "keys_collected": 0,
        "strikes": 1,
        "phase": "overview",
        "revealed_walls": [["A", "F"]],
    }
    assert "no cell 'Z'" in records[2].pop("error")
    assert records[2] == records[1]
    assert (
        records[-1]
        == records[-2]
        == records[1] | {"cell": "G", "keys_collected": 3, "phase": "solved"}
    )


def test_the_overview_hides_the_player_and_the_walls(cli):
    opening = cli("maze play", MAZE).out
    assert opening.endswith("Overview: red B, yellow D, blue G. Tap any cell to walk.\n")
    assert cli("maze play", MAZE, stdin="A\n").out == opening + "You are in F.\n"


def test_play_without_a_file_takes_the_generated_module(cli):
    route = maze.solve(next(maze.generate(seed=5))).route
    assert "Solved. Strikes: 0." in cli("maze play --seed 5", stdin="\n".join(["A", *route])).out


def test_a_pencil_maze_is_played_to_its_exit():
    puzzle = next(maze.generate(cells=30, seed=1))
    game = maze.Game(puzzle)
    assert [game.tap(cell) for cell in ["A", *maze.solve(puzzle).route]][-1] == "solved"


def test_play_needs_standard_input_for_the_taps(cli):
    assert cli("maze play -", stdin=MAZE.read_text()).status == 2


def right_answers():
    answers = [DECODED.number, " ".join(DECODED.border_cells)]
    answers += [DECODED.border_cells.index(DECODED.start_cell), DECODED.start_cell.lower()]
    for step in DECODED.steps:
        options = ", ".join(second + first for first, second in step.options)
        answers += [f"{step.number:,}", options, step.index, " - ".join(step.chosen)]
    return list(map(str, answers))


def test_training_without_a_slip(cli):
    run = cli("maze train", MAZE, stdin="\n".join(["?", *right_answers()]))
    assert run.out.count("Right.") == len(right_answers())
    assert run.out.endswith("Finished without a slip.\n")
    assert "not a number" in run.err


@pytest.mark.parametrize(
    ("position", "answer", "step", "advice"),
    [
        (1, "J H D C B F I G E", 0, "counter-clockwise"),
        (1, "E G I F B C D H A", 0, "Missing: J. Not on the border: A."),
        (3, "D", 0, "from 0, not from 1"),
        (5, "D-H A-H H-J", 1, "first of bottom"),
        (9, "A-D C-D H-J A-H", 2, "at the end"),
        (9, "H-J A-H D-H A-D C-D", 2, "undiscovered cell: D-H"),
    ],
)
def test_the_trainer_points_out_the_first_slip(position, answer, step, advice):
    answers = right_answers()
    answers[position], answers[-2] = answer, "7"
    trainer = maze.Trainer(DECODED)
    wrong = [index for index, text in enumerate(answers) if not trainer.answer(text).correct]
    assert wrong == [position, len(answers) - 2]
    assert trainer.first_slip.question.step == step
    assert advice in trainer.first_slip.text
    with pytest.raises(KnobelError, match="finished"):
        trainer.answer("1")
