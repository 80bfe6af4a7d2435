import json

import pytest

from knobel import maze
from knobel.maze.formats.dictation import as_dictation
from knobel.maze.formats.records import record_of

from helpers.screenshots import draw_module, png, scaled
from helpers.support import MAZE, shared

PUZZLE = maze.parse(MAZE.read_text())
DICTATION = as_dictation(PUZZLE)
WALLS = [list(line) for line in PUZZLE.maze().walls]
MODULE = next(maze.generate(seed=7))


@pytest.fixture
def post(client):
    def answer(path, status=200, **body):
        response = client.post(f"/api/maze/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return answer


@pytest.fixture
def dictate(post):
    return lambda text, **rest: post("desk", source={"kind": "dictation", "text": text}, **rest)


@pytest.fixture
def read(client):
    return lambda content: client.post("/api/maze/read", content=content).json()


def test_typed_entries_override_the_dictation(dictate):
    answer = dictate(DICTATION, marks=["", "", "", " f"])
    assert (answer["serial"], answer["marks"]) == ("KN4BE7", ["B", "D", "G", "F"])
    assert answer["solution"]["walls"] == WALLS
    assert answer["solution"]["route"] == list(maze.solve(PUZZLE).route)
    assert dictate(DICTATION, serial="e62 cw2")["serial"] == "E62CW2"


def test_a_guessed_picture_never_gets_walls(dictate):
    answer = dictate("serial: KN4BE7\nA: J F C D H")
    assert len(answer["field"]["cells"]) == 6
    assert answer["draft"]["question"] == "What does C touch?"
    assert answer["solution"] is None


def test_a_layout_that_is_complete_too_soon_is_flagged(dictate):
    draft = dictate("A: B left top bottom\nB: right top bottom")["draft"]
    assert draft["warnings"] == ["A module has 10 cells, but 2 were named."]


def test_faults_are_told_by_their_field(dictate):
    answer = dictate(DICTATION, serial="KN4BE", marks=["Z", "", "", ""])
    assert "not a serial number" in answer["errors"]["serial"]
    assert "There is no cell 'Z'" in answer["errors"]["marks"]
    # Not the walls of the dictated serial, which the user is replacing.
    assert answer["solution"] is None
    assert dictate("A: B\nB: B", status=400)["error"] == "line 2: B cannot touch B."


def test_the_route_resumes_after_a_strike(dictate):
    solution = dictate(DICTATION, marks=["", "", "", "C"], collected=1)["solution"]
    assert [leg["goal"] for leg in solution["legs"]] == ["yellow", "blue"]
    assert (solution["route"][:2], solution["misfit"]) == (["A", "D"], None)
    assert dictate(DICTATION, marks=["", "", "", "C"])["solution"]["fits_if_moved"]


def test_the_key_check_offers_its_repairs(dictate):
    upside_down, marks = as_dictation(PUZZLE.turned(180)), ["", "", "", "F"]
    solution = dictate(upside_down, marks=marks)["solution"]
    assert solution["misfit"]["text"].startswith("Something is wrong")
    assert [180, False] in solution["misfit"]["views"]
    assert solution["warnings"] == []
    mended = dictate(upside_down, marks=marks, turn=180)["solution"]
    assert (mended["misfit"], mended["walls"]) == (None, WALLS)
    misheard = dictate(DICTATION, serial="KM4BE7", marks=marks)["solution"]
    assert "KN4BE7" in misheard["misfit"]["serials"]


def test_the_stages_lead_to_the_maze(dictate):
    start, *picks = dictate(DICTATION)["solution"]["stages"]
    assert start["options"][start["index"]]["cells"] == [PUZZLE.maze().start_cell]
    chosen = [tuple(stage["options"][stage["index"]]["cells"]) for stage in picks]
    assert sorted(chosen) == list(PUZZLE.maze().passable)
    assert [len(stage["discovered"]) for stage in picks] == list(range(1, 10))


def test_sites_give_the_walls(post):
    sites = json.loads(MAZE.read_text())["sites"]
    answer = post("desk", source={"kind": "sites", "sites": sites}, serial="KN4BE7")
    assert answer["solution"]["walls"] == WALLS
    twins = {"kind": "sites", "sites": [sites[1], *sites[1:]]}
    assert "the same site" in post("desk", 400, source=twins)["error"]


def test_a_file_goes_to_the_desk(read, post):
    (module,) = read(DICTATION.encode("utf-16"))["modules"]
    assert module["marks"] == ["B", "D", "G", None]
    answer = post("desk", source=module["source"], serial=module["serial"])
    assert answer["solution"]["walls"] == WALLS


def test_logs_give_their_modules_and_strikes(read, post):
    expected = json.loads(shared("maze/logs/expected.json").read_text())
    for name in sorted(expected)[-2:]:
        modules = read(shared(f"maze/logs/{name}").read_bytes())["modules"]
        for module, truth in zip(modules, expected[name], strict=True):
            assert (module["number"], module["serial"]) == (truth["module"], truth["serial"])
            assert len(module["strikes"]) == len(truth["strikes"])
            answer = post("desk", source=module["source"], serial=module["serial"])
            walls = [["ABCDEFGHIJ"[cell] for cell in line] for line in truth["walls"]]
            assert answer["solution"]["walls"] == walls


def test_a_long_file_lists_its_last_modules_and_bad_entries(read):
    lines = [json.dumps(record_of(PUZZLE))] * 60 + ['{"sites": 3}']
    reading = read("\n".join(lines))
    assert (reading["left_out"], reading["modules"][-1]["number"]) == (11, 60)
    assert reading["errors"] == ["line 61: The field 'sites' must be a list."]


def test_a_screenshot_goes_to_the_desk(read, post):
    (module,) = read(png(scaled(draw_module(MODULE, phase="yellow"), 400)))["modules"]
    assert module["screenshot"]["up_assumed"]
    assert module["warnings"]
    assert module["collected"] == 1
    answer = post("desk", source=module["source"], serial=MODULE.serial)
    assert len(answer["solution"]["walls"]) == len(MODULE.maze().walls)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No maze was found"),
        (b"\x89PNG\r\n\x1a\nbroken", "damaged"),
        (b"A: B top", "missing"),
        (json.dumps(record_of(next(maze.generate(cells=12, seed=1)))), "The desk is for modules"),
    ],
    ids=["empty", "picture", "dictation", "pencil"],
)
def test_files_without_a_module_are_refused(read, content, cause):
    assert cause in read(content)["error"]


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        ("desk", 422, {"source": {"kind": "dictation", "text": "A: B " * 3000}}),
        ("desk", 422, {"source": {"kind": "sites", "sites": [[0, 0]] * 21}}),
        ("desk", 422, {"source": {"kind": "file", "path": "maze.json"}}),
        ("desk", 400, {"source": {"kind": "sites", "sites": []}}),
        ("desk", 400, {"source": {"kind": "file", "cells": ["A", "B"], "polygons": [[], []]}}),
        ("desk", 400, {"source": {"kind": "dictation", "text": DICTATION}, "turn": 45}),
        ("desk", 400, {"source": {"kind": "dictation", "text": DICTATION}, "collected": 9}),
        ("play", 422, {"seed": -1}),
        ("play", 400, {"seed": 7, "taps": ["Z"]}),
        ("train", 400, {"seed": 7, "answers": ["many"]}),
    ],
)
def test_bad_requests_are_refused_in_words(post, path, status, body):
    assert post(path, status, **body)["error"]


def test_the_module_shows_only_what_the_game_shows(post):
    start = MODULE.player_start
    overview = post("play", seed=7)
    assert (overview["keys"], overview["cell"], overview["walls"]) == (list(MODULE.keys), None, [])
    touching = {line for line in MODULE.layout.lines if "A" in line}
    assert set(map(tuple, overview["arrows"]["A"])) == touching

    walking = post("play", seed=7, taps=["A"])
    assert (walking["keys"], walking["cell"]) == (None, start)
    arrows = {MODULE.layout.line(*it) for arrows in walking["arrows"].values() for it in arrows}
    assert arrows == {line for line in MODULE.layout.lines if start in line}

    solved = post("play", seed=7, taps=["A", *maze.solve(MODULE).route])
    assert (solved["phase"], len(solved["walls"])) == ("solved", len(MODULE.maze().walls))


def test_the_trainers_picture_never_answers_the_question(post):
    trainer, answers = maze.Trainer(MODULE.maze()), []
    while question := trainer.question:
        stage = post("train", seed=7, answers=answers)["stage"]
        assert ("options" in stage) == (question.topic not in ("number", "cells", "lines"))
        assert ("index" in stage) == (question.topic == "quotient")
        answers.append(" ".join(question.expected))
        trainer.answer(answers[-1])
    lesson = post("train", seed=7, answers=answers)
    assert lesson["question"] is None
    assert all(feedback["correct"] for feedback in lesson["feedback"])
