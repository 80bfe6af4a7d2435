"""Hints, steps and ratings as the commands and the shell print them."""

from typing import Any

from knobel.messages import _
from knobel.sudoku import Grid, Hint, Rating, Step
from knobel.sudoku.formats.records import mark_record
from knobel.sudoku.logic.catalogue import technique_name
from knobel.sudoku.play.mistakes import Mistake, mistake_text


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


def hint_text(hint: Hint, puzzle: Grid, stage: int) -> str:
    if hint.mistake:
        return mistake_text(hint.mistake, puzzle)
    if step := hint.step:
        return "\n".join([step.where, f"{step.name} ({step.rating})", step.text][:stage])
    if hint.solved:
        return _("Solved!")
    if not hint.solvable:
        return _("The puzzle itself has no solution. 'knobel sudoku check' looks for a typo.")
    return _("Several solutions are left, and they agree in no free cell.")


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
