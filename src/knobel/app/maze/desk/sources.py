"""What the chosen source says: a layout, and perhaps the serial number, keys and player."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from knobel.app.maze.desk.state import MARKS, Desk, Module, Name
from knobel.errors import KnobelError
from knobel.maze import Guide, Layout, Puzzle
from knobel.maze.contacts import sketched_layout
from knobel.maze.formats.partial_dictation import PartialDictation, draft_of
from knobel.maze.geometry.contact_questions import named_contacts
from knobel.maze.geometry.rings import MODULE_CELLS, contacts_of
from knobel.maze.layout import Line, cell_names
from knobel.messages import current_language


@dataclass(frozen=True, kw_only=True)
class Source:
    """`layout` is for looking at. Only with an `identity` is it the module's, and gets walls."""

    layout: Layout | None = None
    identity: list[str] | None = None
    values: dict[Name, str | None] = field(default_factory=dict)
    guessed: tuple[Line, ...] = ()
    draft: PartialDictation | None = None
    guide: Guide | None = None
    fault: str | None = None


def source_of(desk: Desk) -> Source:
    try:
        if desk.kind == "dictation":
            return _dictated(desk.text, current_language())
        if desk.kind == "guided":
            return _guided(tuple(desk.answers))
        if desk.kind == "sites":
            return _dragged(desk)
        return _read(desk.module) if desk.module else Source()
    except KnobelError as error:
        return Source(fault=str(error))


def is_same_layout(first: list[str], second: list[str]) -> bool:
    """A dictation stays the same module when one of its contacts is corrected."""
    return not set(first).isdisjoint(second) and len(set(first) ^ set(second)) <= 2


@lru_cache(maxsize=4)
def _dictated(text: str, _language: str) -> Source:
    draft = draft_of(text)
    marks = zip(MARKS, (*draft.keys, draft.player), strict=True)
    return Source(
        layout=draft.layout,
        identity=_contacts(draft.puzzle),
        values={"serial": draft.serial, **dict(marks)},
        guessed=draft.guessed,
        draft=draft,
    )


@lru_cache(maxsize=4)
def _guided(answers: tuple[str, ...]) -> Source:
    guide = Guide(answers)
    layout, guessed = guide.sketch()
    identity = _contacts(Puzzle(layout=layout)) if layout and not guide.question else None
    return Source(layout=layout, identity=identity, guessed=guessed, guide=guide)


def _dragged(desk: Desk) -> Source:
    if desk.flipped:
        return Source(
            layout=sketched_layout(cell_names(MODULE_CELLS), desk.flipped), identity=["sites"]
        )
    source = Source(layout=Layout.from_sites(desk.sites))
    return replace(source, identity=["sites"]) if desk.is_dragged else source


def _read(module: Module) -> Source:
    values: dict[Name, str | None] = dict(zip(MARKS, module.marks, strict=True))
    values["serial"] = module.serial
    values["collected"] = None if module.collected is None else str(module.collected)
    return Source(layout=module.puzzle().layout, identity=[module.id], values=values)


def _contacts(puzzle: Puzzle | None) -> list[str] | None:
    if not puzzle:
        return None
    pairs = [(high, low) for low, high in sorted(contacts_of(puzzle.layout.rings))]
    return [" ".join(sorted(pair)) for pair in named_contacts(pairs, puzzle.layout.cells)]
