"""All that is on the desk. What a source says is never copied into what was typed."""

from dataclasses import replace
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from knobel.app.routing import Body
from knobel.maze import Layout, Puzzle
from knobel.maze.formats.partial_dictation import MAX_DRAFTED_CELLS
from knobel.maze.geometry.polygons import Point
from knobel.maze.geometry.rings import MODULE_CELLS
from knobel.maze.screenshot import Screenshot

MAX_DICTATION_CHARS = 10_000
# The module on the bomb is among the last in the log.
MAX_LISTED = 50
MAX_CORNERS = 200

Word = Annotated[str, Field(max_length=80)]
Outline = Annotated[list[Point], Field(max_length=MAX_CORNERS)]
Cell = Annotated[int, Field(ge=0, lt=MODULE_CELLS)]
Region = Annotated[int, Field(ge=-4, lt=MODULE_CELLS)]
Sites = Annotated[list[Point], Field(min_length=MODULE_CELLS, max_length=MODULE_CELLS)]
Kind = Literal["guided", "dictation", "sites", "file"]
Name = Literal["serial", "red", "yellow", "blue", "player", "collected", "view"]
MARKS: tuple[Name, ...] = ("red", "yellow", "blue", "player")

# In reading order, and irregular enough that no four cells meet.
_SPREAD_SITES = (
    *((0.17, 0.84), (0.51, 0.81), (0.84, 0.85)),
    *((0.12, 0.49), (0.37, 0.52), (0.64, 0.48), (0.88, 0.53)),
    *((0.18, 0.16), (0.49, 0.19), (0.83, 0.15)),
)


class Typed(Body):
    """`layout` identifies the layout that it was typed for; None while there was none yet.

    `overrules` is a value of the source that the user has seen, and has decided against.
    """

    text: Word
    layout: list[str] | None = None
    overrules: Word | None = None


Entries = dict[Name, Typed]


class Strike(Body):
    cells: tuple[Word, Word]
    step: int | None
    text: str


class Module(Body):
    """One module of a file. `picture` is the page's name for the screenshot that showed it last."""

    id: Word
    number: int
    cells: list[Word] = Field(max_length=MAX_DRAFTED_CELLS)
    polygons: list[Outline] = Field(max_length=MAX_DRAFTED_CELLS)
    sketched: bool = False
    serial: Word | None = None
    marks: tuple[Word | None, Word | None, Word | None, Word | None]
    collected: int | None = None
    screenshot: Screenshot | None = None
    picture: Word | None = None
    warnings: list[str] = Field(default=[])
    strikes: list[Strike] = Field(default=[])
    solved: bool = False
    entries: Entries = Field(default={})

    def puzzle(self) -> Puzzle:
        layout = Layout.from_polygons(self.polygons, cells=self.cells)
        return Puzzle(
            layout=replace(layout, sketched=self.sketched),
            serial=self.serial,
            player_start=self.marks[-1],
            screenshot=self.screenshot,
            warnings=tuple(self.warnings),
        ).with_keys(self.marks[:-1])


class Desk(Body):
    """Each way of entering a layout names the cells differently, so each has its own entries.

    The serial number is the bomb's, so there is one. `flipped` are the contacts of the dragged
    layout once a line has been flipped. `last_serial` is the last whole serial number that held for
    a layout, and outlasts the emptying of its field.
    """

    kind: Kind = "dictation"
    text: str = Field(default="", max_length=MAX_DICTATION_CHARS)
    answers: list[Annotated[str, Field(max_length=500)]] = Field(default=[], max_length=50)
    sites: Sites = Field(default=list(_SPREAD_SITES))
    is_dragged: bool = False
    flipped: list[tuple[Region, Region]] | None = Field(default=None, max_length=50)
    modules: list[Module] = Field(default=[], max_length=MAX_LISTED)
    chosen: int = Field(default=0, ge=0)
    file_errors: list[str] = Field(default=[])
    left_out: int = 0
    bomb: Entries = Field(default={})
    last_serial: Typed | None = None
    entries: dict[Kind, Entries] = Field(default={kind: {} for kind in get_args(Kind)})

    @model_validator(mode="after")
    def _chosen_is_listed(self) -> Self:
        self.chosen = min(self.chosen, max(0, len(self.modules) - 1))
        return self

    @property
    def module(self) -> Module | None:
        return self.modules[self.chosen] if self.kind == "file" and self.modules else None

    @property
    def typed(self) -> Entries:
        """All that was typed for the layout that is shown."""
        return self.entries_for("red") | self.bomb

    def entries_for(self, name: Name) -> Entries:
        if name == "serial":
            return self.bomb
        return self.module.entries if self.module else self.entries.setdefault(self.kind, {})

    @property
    def view(self) -> tuple[int, bool]:
        """By how many degrees the layout is turned, and whether it is mirrored first."""
        text = self.typed["view"].text if "view" in self.typed else ""
        return next((it for it in (90, 180, 270) if str(it) in text), 0), "mirrored" in text
