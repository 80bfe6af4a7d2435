"""Hints, steps and ratings as the commands and the shell print them."""

from typing import Any

from knobel.cli.advice import with_advice
from knobel.messages import _
from knobel.sudoku import Hint, Rating, Step
from knobel.sudoku.formats.records import mark_record
from knobel.sudoku.logic.catalogue import technique_name
from knobel.sudoku.play.mistakes import Mistake


def step_record(step: Step) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "rating": step.rating,
        "places": list(map(mark_record, step.places)),
        "removes": list(map(mark_record, step.removes)),
        "where": step.where,
        "name": step.name,
        "text": step.text,
    }


def mistake_record(mistake: Mistake | None) -> dict[str, Any]:
    if mistake is None:
        return {"mistake": None}
    return {
        "mistake": {"cell": mistake.cell, "symbol": mistake.symbol},
        "mistake_move": mistake.move,
    }


def hint_record(hint: Hint) -> dict[str, Any]:
    step = hint.step and step_record(hint.step)
    return {
        "step": step,
        **mistake_record(hint.mistake),
        "solved": hint.solved,
        "solvable": hint.solvable,
    }


def hint_text(hint: Hint, stage: int) -> str:
    if step := hint.step:
        return "\n".join([step.where, step_heading(step), step.text][:stage])
    return with_advice(hint.verdict)


def step_heading(step: Step) -> str:
    return _("{technique} ({rating})").format(technique=step.name, rating=step.rating)


def rating_text(result: Rating) -> str:
    levels = {
        "easy": _("easy"),
        "medium": _("medium"),
        "hard": _("hard"),
        "expert": _("expert"),
        "extreme": _("extreme"),
    }
    figure = _("at least {rating}") if result.rating_is_lower_bound else "{rating}"
    used = ", ".join(f"{technique_name(it)} {count}" for it, count in result.techniques.items())
    return f"{figure.format(rating=result.rating)} {levels[result.level]}: {used}"
