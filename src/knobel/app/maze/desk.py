"""The expert's desk: whatever has been entered so far, and all that follows from it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from knobel.app.maze.views import field_view, stage_view
from knobel.app.routing import Body, Json, route
from knobel.errors import KnobelError
from knobel.maze import Decoded, Layout, Puzzle, solve
from knobel.maze.derivation_stages import stage_of
from knobel.maze.formats.partial_dictation import MAX_DRAFTED_CELLS, PartialDictation, draft_of
from knobel.maze.layout import Point
from knobel.maze.serials import parse_serial

MAX_DICTATION_CHARS = 10_000

Word = Annotated[str, Field(max_length=80)]
Outline = Annotated[list[Point], Field(max_length=200)]


class Dictated(Body):
    kind: Literal["dictation"]
    text: str = Field(max_length=MAX_DICTATION_CHARS)

    def draft(self) -> PartialDictation:
        return draft_of(self.text)


class Dragged(Body):
    kind: Literal["sites"]
    sites: list[Point] = Field(max_length=MAX_DRAFTED_CELLS)

    def draft(self) -> PartialDictation:
        return PartialDictation.of(
            Puzzle(layout=Layout.from_sites(self.sites), sites=tuple(self.sites))
        )


class Read(Body):
    """As `files` hands it out."""

    kind: Literal["file"]
    cells: list[Word] = Field(max_length=MAX_DRAFTED_CELLS)
    polygons: list[Outline] = Field(max_length=MAX_DRAFTED_CELLS)

    def draft(self) -> PartialDictation:
        return PartialDictation.of(
            Puzzle(layout=Layout.from_polygons(self.polygons, cells=self.cells))
        )


class Desk(Body):
    """`marks` are the cells of the three keys and the player. What is empty is left to `source`."""

    source: Dictated | Dragged | Read | None = Field(default=None, discriminator="kind")
    serial: Word = ""
    marks: tuple[Word, Word, Word, Word] = ("", "", "", "")
    collected: int | None = None
    turn: int = 0
    mirrored: bool = False


@route("POST", "maze/desk")
def consult(desk: Desk) -> Json:
    """A layout that cannot be read is refused. Other faults come in `errors`, by their field."""
    draft = desk.source.draft() if desk.source else PartialDictation()
    serial, serial_error = _understood(parse_serial, desk.serial.strip() or draft.serial)
    answer: Json = {
        "draft": _draft_view(draft) if isinstance(desk.source, Dictated) else None,
        "serial": serial,
        "marks": [],
        "errors": {"serial": serial_error},
        "field": None,
        "solution": None,
    }
    if not draft.layout:
        return answer

    puzzle = draft.puzzle or Puzzle(layout=draft.layout)
    if desk.turn or desk.mirrored:
        puzzle = puzzle.turned(desk.turn, mirrored=desk.mirrored)
    entered = zip(desk.marks, (*draft.keys, None), strict=True)
    marks, mark_errors = zip(
        *(_understood(puzzle.layout.name, typed.strip() or said) for typed, said in entered),
        strict=True,
    )
    answer |= {"field": field_view(puzzle.layout, puzzle.sites), "marks": marks}
    # While a dictation goes on, a marked cell may be yet to come.
    if draft.puzzle:
        answer["errors"]["marks"] = next(filter(None, mark_errors), None)
        if serial:
            keys = marks[:-1] if all(marks[:-1]) else None
            puzzle = replace(puzzle, serial=serial, keys=keys, player_start=marks[-1])
            answer["solution"] = _solution_view(puzzle, desk.collected)
    return answer


def _understood(parse: Callable[[str], str], text: str | None) -> tuple[str | None, str | None]:
    """What an entry means, and what is wrong with it."""
    try:
        return parse(text) if text else None, None
    except KnobelError as error:
        return None, str(error)


def _draft_view(draft: PartialDictation) -> Json:
    return {
        "serial": draft.serial,
        "keys": draft.keys,
        "cells": (draft.cell_count, draft.cells_due),
        "contacts": (draft.contact_count, draft.contacts_due),
        "complete": draft.puzzle is not None,
        "warnings": draft.puzzle.warnings if draft.puzzle else (),
        "guessed": draft.guessed,
        "question": draft.question,
        "subject": draft.subject,
        "asked": draft.asked,
        "conflict": draft.conflict,
        "suspects": draft.suspects,
    }


def _solution_view(puzzle: Puzzle, collected: int | None) -> Json:
    solution = solve(puzzle, collected=collected)
    maze = solution.maze
    assert isinstance(maze, Decoded)
    # The page offers the repairs as buttons.
    worded = set(solution.misfit.warnings() if solution.misfit else ())
    return {
        "walls": maze.walls,
        "passable": maze.passable,
        "legs": solution.legs,
        "route": solution.route,
        "warnings": [warning for warning in solution.warnings if warning not in worded],
        "misfit": solution.misfit,
        "fits_if_moved": not solution.plausible and solve(puzzle, collected=0).plausible,
        "number": maze.number,
        "stages": [
            stage_view(stage_of(maze, position), maze.layout)
            for position in range(len(maze.steps) + 1)
        ],
    }
