"""The playable module and the trainer. A seed names the module; what was done is replayed."""

from dataclasses import replace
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
    is_overview = game.phase == "overview"
    has_set_out = game.keys_collected or game.cell != puzzle.player_start
    # After a strike, the player's cell is hidden again, but no longer a secret.
    seen = replace(puzzle, player_start=game.cell if body.taps else None)
    for_desk = module_view(seen, 1) | {"collected": game.keys_collected if has_set_out else None}
    return {
        "field": field_view(puzzle.layout),
        "serial": puzzle.serial,
        "for_desk": for_desk,
        "event": event,
        "phase": game.phase,
        "keys": puzzle.keys if is_overview else None,
        "cell": None if is_overview else game.cell,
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
