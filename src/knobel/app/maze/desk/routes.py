"""The desk after some actions, and all that the page shows of it."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from knobel.app.maze.desk.actions import TaggedAction, after
from knobel.app.maze.desk.sources import Source, source_of
from knobel.app.maze.desk.state import MARKS, Desk, Name, Typed
from knobel.app.maze.desk.values import Values, values_of
from knobel.app.maze.views import draft_view, field_view, solution_view
from knobel.app.routing import Body, Json, Reply, route
from knobel.errors import KnobelError
from knobel.graphics.booklet_options import Paper
from knobel.maze import Guide, Layout, Puzzle, protocol_card
from knobel.maze.contacts import contact_ends, short_contacts
from knobel.maze.geometry.contact_questions import contact_text, named_contacts
from knobel.maze.guide.last_questions import last_questions
from knobel.maze.layout import lines_text
from knobel.messages import _


class Clear(Body):
    """A second one restores what the first took away, unless something else has changed."""

    do: Literal["clear"]
    keep_serial: bool = False

    def emptied(self, desk: Desk) -> Desk:
        serial = desk.bomb.get("serial") if self.keep_serial else None
        return Desk(kind=desk.kind, bomb={"serial": Typed(text=serial.text)} if serial else {})


class Session(Body):
    desk: Desk = Field(default_factory=Desk)
    cleared: Desk | None = None


class Request(Body):
    state: Session = Field(default_factory=Session)
    actions: list[TaggedAction | Clear] = Field(default=[], max_length=200)


@route("POST", "maze/desk/actions")
def act(request: Request) -> Json:
    """An action that cannot be carried out is left out, and its cause is the `refusal`."""
    desk, cleared, refusal = request.state.desk, request.state.cleared, None
    for action in request.actions:
        if isinstance(action, Clear):
            desk, cleared = (cleared, None) if cleared else (action.emptied(desk), desk)
            continue
        try:
            changed = after(desk, action)
        except KnobelError as error:
            refusal = str(error)
        else:
            desk, cleared = changed, cleared if changed == desk else None
    view = _view(desk)
    state = Session(desk=desk, cleared=cleared).model_dump(mode="json")
    return {"state": state, "view": view, "refusal": refusal}


@route("GET", "maze/card")
def card(paper: Paper = "a4") -> Reply:
    return Reply(protocol_card(paper=paper), "application/pdf")


def _view(desk: Desk) -> Json:
    source = source_of(desk)
    values = values_of(desk, source)
    degrees, mirrored = desk.view
    is_dragging = desk.kind == "sites" and not desk.flipped
    puzzle = source.layout and Puzzle(layout=source.layout).turned(degrees, mirrored=mirrored)
    solution = None
    if puzzle and source.identity and values.chosen.get("serial") and not values.questions:
        *keys, player = values.marks
        whole = Puzzle(
            layout=puzzle.layout,
            unturned=puzzle.unturned,
            serial=values.chosen["serial"],
            player_start=player,
        )
        solution = solution_view(whole.with_keys(keys), values.collected)
    return {
        "field": puzzle and field_view(puzzle.layout, desk.sites if is_dragging else None),
        "fault": source.fault,
        "guessed": source.guessed,
        "draft": source.draft and draft_view(source.draft),
        "guide": source.guide and _guide_view(source.guide),
        "dragged": _dragged_view(source.layout, desk)
        if desk.kind == "sites" and source.layout
        else None,
        "complete": source.identity is not None,
        "turn": desk.view,
        "typed": {name: typed.text for name, typed in desk.typed.items()},
        "said": source.values,
        "values": values.chosen,
        "errors": values.errors,
        "questions": values.questions,
        "warnings": [*values.warnings, *_warnings(desk)],
        "ask": _next_question(source, values),
        "solution": solution,
    }


def _warnings(desk: Desk) -> Iterator[str]:
    screenshot = desk.module and desk.module.screenshot
    if screenshot and screenshot.phase == "strike" and "collected" not in desk.typed:
        yield _("A strike does not show how many keys are taken. Check that number.")


def _next_question(source: Source, values: Values) -> str | None:
    """For the first thing that the route still needs. It does not need the keys that are taken."""
    if not source.identity or values.questions:
        return None
    taken = MARKS[: values.collected or 0]
    names: tuple[Name, ...] = ("serial", *MARKS)
    for name, question in zip(names, last_questions(), strict=True):
        if name not in taken and not values.chosen.get(name):
            return question
    return None


def _guide_view(guide: Guide) -> Json:
    return {"question": guide.question, "forced": lines_text(guide.forced)}


def _dragged_view(layout: Layout, desk: Desk) -> Json:
    short = short_contacts(layout) if desk.is_dragged and not desk.flipped else []
    wording = _("The game draws no line as short as {contacts}. Check which cells touch there.")
    contacts = [
        {
            "contact": pair,
            "cells": named_contacts([pair], layout.cells)[0],
            "ends": ends,
            "short": pair in short,
        }
        for pair, ends in sorted(contact_ends(layout), key=lambda it: (it[0][0], it[0][1] < 0))
    ]
    listed = ", ".join(contact_text(pair, layout.cells) for pair in short)
    return {"contacts": contacts, "warning": wording.format(contacts=listed) if short else None}
