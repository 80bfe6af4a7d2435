"""One layout and its entries, solved in a single request. What is typed overrides the source."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from knobel.app.maze.desk.state import MAX_DICTATION_CHARS, Outline, Word
from knobel.app.maze.views import draft_view, field_view, solution_view
from knobel.app.routing import Body, Json, route
from knobel.errors import KnobelError
from knobel.maze import Layout, Puzzle
from knobel.maze.formats.partial_dictation import MAX_DRAFTED_CELLS, PartialDictation, draft_of
from knobel.maze.geometry.polygons import Point
from knobel.maze.serials import parse_serial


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
    sketched: bool = False
    cells: list[Word] = Field(max_length=MAX_DRAFTED_CELLS)
    polygons: list[Outline] = Field(max_length=MAX_DRAFTED_CELLS)

    def draft(self) -> PartialDictation:
        layout = Layout.from_polygons(self.polygons, cells=self.cells)
        return PartialDictation.of(Puzzle(layout=replace(layout, sketched=self.sketched)))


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
        "draft": draft_view(draft) if isinstance(desk.source, Dictated) else None,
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
    entered = zip(desk.marks, (*draft.keys, draft.player), strict=True)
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
            answer["solution"] = solution_view(puzzle, desk.collected)
    return answer


def _understood(parse: Callable[[str], str], text: str | None) -> tuple[str | None, str | None]:
    """What an entry means, and what is wrong with it."""
    try:
        return parse(text) if text else None, None
    except KnobelError as error:
        return None, str(error)
