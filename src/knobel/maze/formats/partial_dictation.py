"""A dictation while it is being typed: a provisional picture, and what to ask next."""

from dataclasses import dataclass, replace

from knobel.errors import KnobelError, Place
from knobel.files.sources import text_lines
from knobel.maze.contacts import sketched_layout
from knobel.maze.formats.dictated_maze import DictatedMaze
from knobel.maze.formats.dictation import Dictation, dictations
from knobel.maze.geometry.contact_questions import (
    Contact,
    DictationError,
    named_contacts,
    question_about,
)
from knobel.maze.geometry.rings import MODULE_CELLS, SIDE_WORDS, contacts_due
from knobel.maze.geometry.rings_from_contacts import (
    guessed_contacts,
)
from knobel.maze.layout import Layout
from knobel.maze.puzzle import KEY_COLOURS, Puzzle
from knobel.messages import _

# Guessing takes a planarity test for each pair of cells, and has to keep up with typing.
MAX_DRAFTED_CELLS = 20
_MAX_CONTACTS_ASKED = 3


@dataclass(frozen=True, kw_only=True)
class PartialDictation:
    """`layout` is for looking at only, unless `puzzle` is there too: nobody named the `guessed`.

    `question` is about the cell `subject`, or about which of the contacts `asked` holds. If some
    contacts cannot all hold, there is no layout, and the `suspects` are what to ask about again.
    """

    serial: str | None = None
    keys: tuple[str | None, ...] = (None,) * len(KEY_COLOURS)
    player: str | None = None
    cell_count: int = 0
    contact_count: int = 0
    puzzle: Puzzle | None = None
    layout: Layout | None = None
    guessed: tuple[Contact, ...] = ()
    question: str | None = None
    subject: str | None = None
    asked: tuple[Contact, ...] = ()
    conflict: str | None = None
    suspects: tuple[Contact, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle) -> "PartialDictation":
        """For a layout that came whole."""
        return cls(puzzle=puzzle, layout=puzzle.layout)

    @property
    def cells_due(self) -> int:
        return max(self.cell_count, MODULE_CELLS)

    @property
    def contacts_due(self) -> int:
        return contacts_due(self.cells_due)


def draft_of(text: str) -> PartialDictation:
    """Raises KnobelError for a line that cannot be understood."""
    said = _only_dictation(text)
    draft = PartialDictation(
        serial=said.serial,
        keys=tuple(map(said.keys.get, range(len(KEY_COLOURS)))),
        player=said.player,
        cell_count=len(said.names),
        contact_count=len(said.edges),
    )
    if len(said.names) < 2:
        return _asking_for_a_cell(draft, said)
    try:
        puzzle = replace(said, keys={}, player=None).puzzle()
    except DictationError as error:
        return _incomplete(draft, said, error)
    return replace(draft, puzzle=puzzle, layout=puzzle.layout)


def _incomplete(
    draft: PartialDictation, said: DictatedMaze, result: DictationError
) -> PartialDictation:
    is_too_large = said.surplus_name()
    if is_too_large or (len(said.edges) == contacts_due(len(said.names)) and not result.conflicts):
        return replace(draft, conflict=result.cause)
    if result.conflicts:
        if not result.questions:
            return replace(draft, conflict=result.cause)
        question = _question(result.questions, said)
        conflict = _("The contacts cannot all hold.")
        return replace(draft, conflict=conflict, question=question, suspects=result.questions)

    names = said.cells
    guesses = guessed_contacts(said.edges, len(names), set(map(names.index, said.described)))
    layout = sketched_layout(names, [*said.edges, *guesses])
    draft = replace(draft, layout=layout, guessed=named_contacts(guesses, names))
    if len(names) < MODULE_CELLS or (len(guesses) > 1 and said.names - said.described):
        return _asking_for_a_cell(draft, said)
    # With one contact missing, the list is complete, and no choice may be left out.
    asked = result.questions if len(guesses) == 1 else result.questions[:_MAX_CONTACTS_ASKED]
    return replace(draft, asked=asked, question=_question(asked, said))


def _question(contacts: tuple[Contact, ...], said: DictatedMaze) -> str:
    regions = {name: cell for cell, name in enumerate(said.cells)}
    regions |= {word: side for side, word in SIDE_WORDS.items()}
    return question_about([(regions[cell], regions[other]) for cell, other in contacts], said.cells)


def _only_dictation(text: str) -> DictatedMaze:
    lines = text_lines([text.encode(errors="replace")], Place())
    first, *others = [*dictations(lines, Place())] or [Dictation(Place())]
    said = first.maze()
    if others:
        raise KnobelError(_("A second maze begins here. Dictate one at a time."), others[0].origin)
    if len(said.names) > MAX_DRAFTED_CELLS:
        cause = _("A module has 10 cells, but {count} were named.")
        raise KnobelError(cause.format(count=len(said.names)))
    return said


def _asking_for_a_cell(draft: PartialDictation, said: DictatedMaze) -> PartialDictation:
    waiting = [name for name in said.cells if name not in said.described]
    if said.border and len(said.names) < MODULE_CELLS:
        # The inner cells' contacts settle far more than those of the cells on the border.
        waiting = [name for name in waiting if not any(name in group for group in said.border)]
    if subject := next(iter(waiting), None):
        question = _("What does {cell} touch?").format(cell=subject)
    elif said.names:
        question = _("Which cell has no name yet, and what does it touch?")
    else:
        question = _("Call the cell in the bottom-left corner A. What does it touch?")
    return replace(draft, question=question, subject=subject)
