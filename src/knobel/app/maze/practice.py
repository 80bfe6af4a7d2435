"""The playable module and the trainer. A seed names the module; what was done is replayed."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field

from knobel.app.maze.files import module_view
from knobel.app.maze.views import field_view, stage_view
from knobel.app.routing import Body, Json, route
from knobel.maze import Decoded, Game, Puzzle, Trainer, decode, generate
from knobel.maze.derivation_stages import stage_of
from knobel.maze.history import explain_strike

Seed = Annotated[int, Field(ge=0, lt=10**15)]
Typed = Annotated[str, Field(max_length=500)]


class Play(Body):
    seed: Seed
    taps: list[Typed] = Field(default=[], max_length=10_000)


class Lesson(Body):
    seed: Seed
    answers: list[Typed] = Field(default=[], max_length=100)


@lru_cache(maxsize=16)
def _module(seed: int) -> tuple[Puzzle, Decoded]:
    puzzle = next(generate(seed=seed))
    return puzzle, decode(puzzle.layout, puzzle.serial or "")


@route("POST", "maze/play")
def play(body: Play) -> Json:
    """Only what the module would show."""
    puzzle, maze = _module(body.seed)
    game = Game(puzzle)
    event = "nothing"
    for cell in body.taps:
        event = game.tap(cell)
    seen, collected = game.seen()
    return {
        "field": field_view(puzzle.layout),
        "serial": puzzle.serial,
        "for_desk": module_view(seen, 1, collected),
        "event": event,
        "phase": game.phase,
        "keys": game.visible.keys,
        "cell": game.visible.player_start,
        "keys_collected": game.keys_collected,
        "strikes": game.strikes,
        "walls": maze.walls if game.phase == "solved" else game.revealed_walls,
        "arrows": {cell: game.arrows(cell) for cell in puzzle.layout.cells},
        "explanation": explain_strike(maze, game.cell, puzzle.layout.name(body.taps[-1]))
        if event == "strike"
        else None,
    }


@route("POST", "maze/train")
def train(body: Lesson) -> Json:
    puzzle, maze = _module(body.seed)
    trainer = Trainer(maze)
    feedback = [trainer.answer(answer) for answer in body.answers]
    question = trainer.question
    stage: Json = {
        "discovered": puzzle.layout.cells,
        "passable": maze.passable,
        "walls": maze.walls,
    }
    if question:
        stage = stage_view(stage_of(maze, question.step), puzzle.layout)
        # The picture must not answer the question.
        if question.topic != "quotient":
            del stage["index"]
        if question.topic in ("number", "cells", "lines"):
            del stage["options"]
        del stage["sum"]
    return {
        "field": field_view(puzzle.layout),
        "serial": puzzle.serial,
        "stage": stage,
        "steps": len(maze.steps),
        "question": question
        and {"step": question.step, "topic": question.topic, "text": question.text},
        "feedback": [
            {
                "step": it.question.step,
                "question": it.question.text,
                "correct": it.correct,
                "text": it.text,
            }
            for it in feedback
        ],
    }
