"""`Guide`: the border side by side, the inner cells, and then the contacts that are open."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from knobel.errors import KnobelError
from knobel.maze.contacts import sketched_layout
from knobel.maze.formats.dictation_words import SIDE_OF, LooseWords, checked_name, words_of
from knobel.maze.geometry.border import border_contacts, border_loops, check_border
from knobel.maze.geometry.contact_questions import question_about
from knobel.maze.geometry.rings import MODULE_CELLS, SIDES, Edge, edge
from knobel.maze.geometry.triangulations import Known, Neighbours, members
from knobel.maze.guide.open_contacts import Choice, OpenContacts
from knobel.maze.layout import Layout, Line, cell_names
from knobel.messages import _, ngettext, quoted

_YES = {"YES", "Y", "YEAH", "YEP", "JA", "J"}
_NO = {"NO", "N", "NOPE", "NEIN"}
_NONE = {"NONE", "NO", "NOTHING", "NEIN", "KEINE", "NICHTS", "-"}
# More candidates than this are slower to read out than the neighbours that are known.
_MAX_READ_OUT = 4
# No module of the game has had fewer than five, and the search grows fast with the inner cells.
_MIN_BORDER_CELLS = 4


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """`text` is to be read aloud. A `contact` is answered by yes or no, the rest by names.

    `subject` is the cell that it is about, and `candidates` are the cells that this may touch.
    """

    topic: Literal["side", "inner", "neighbours", "contact"]
    text: str
    subject: str | None = None
    candidates: tuple[str, ...] = ()


class Guide:
    """Asks for a module's layout in few words. `answers` are those given so far."""

    def __init__(self, answers: Sequence[str] = ()) -> None:
        self.answers: list[str] = []
        self._border: list[list[str]] = []
        self._names: list[str] = []
        self._open: OpenContacts | None = None
        self._choice: Choice | None = None
        self._said: set[Edge] = set()
        for text in answers:
            self.answer(text)

    @property
    def question(self) -> Prompt | None:
        """What to ask next, or None once the layout is known."""
        if len(self._border) < len(SIDES):
            return Prompt(topic="side", text=self._side_question())
        if not self._open:
            count = MODULE_CELLS - len(self._names)
            text = ngettext(
                "{count} cell does not touch the border. Give it a name.",
                "{count} cells do not touch the border. Give each a name.",
                count,
            )
            return Prompt(topic="inner", text=text.format(count=count))
        return self._choice and self._contact_question(self._choice)

    @property
    def forced(self) -> tuple[Line, ...]:
        """The contacts that nobody named, but that follow from the answers."""
        return self._named(_edges(self._open.certain) - self._said) if self._open else ()

    @property
    def layout(self) -> Layout | None:
        """The module's layout, once no question is left."""
        return None if self.question else self.sketch()[0]

    def sketch(self) -> tuple[Layout | None, tuple[Line, ...]]:
        """One layout that fits the answers, once all cells have names, and its guessed lines."""
        if not self._open:
            return None, ()
        lines = _edges(self._open.example)
        layout = sketched_layout(self._names, lines | self._border_edges())
        return layout, self._named(lines - _edges(self._open.certain) - self._said)

    def answer(self, text: str) -> None:
        """An answer that is not understood, or cannot be true, raises KnobelError."""
        if not (question := self.question):
            raise KnobelError(_("The layout is complete."))
        words = words_of(text)
        if not words:
            raise KnobelError(_("The answer is empty. If there is no such cell, say 'none'."))
        if question.topic == "side":
            self._add_side(self._heard_names(words))
        elif question.topic == "inner":
            self._add_inner(self._heard_names(words))
        elif question.topic == "contact" and len(words) == 1 and words[0] in _YES | _NO:
            self._add_neighbours(question.candidates if words[0] in _YES else ())
        else:
            self._add_neighbours(self._heard_names(words))
        self.answers.append(text)

    def _heard_names(self, words: list[str]) -> list[str]:
        if words[0] in _NONE and len(words) == 1:
            return []
        # The first word of all shows whether the names are letters, which may be run together.
        plain = LooseWords(self._names or words[:1] * (len(words) > 1), words).plain(words)
        return [checked_name(word) for word in plain if word not in SIDE_OF]

    def _side_question(self) -> str:
        if not self._border:
            return _("Name the cells along the bottom, from left to right: A, B, and so on.")
        wording = (
            _("Go up the right side from {cell}. Which cells follow?"),
            _("Go left along the top from {cell}. Which cells follow?"),
            _("Go down the left side from {cell}. Which cells come before {first}?"),
        )[len(self._border) - 1]
        return wording.format(cell=self._border[-1][-1], first=self._border[0][0])

    def _contact_question(self, choice: Choice) -> Prompt:
        cell = self._names[choice.cell]
        certain, candidates = ([self._names[it] for it in cells] for cells in choice[1:])
        if len(candidates) == 1:
            text = question_about([(choice.cell, choice.candidates[0])], self._names)
            return Prompt(topic="contact", text=text, subject=cell, candidates=(candidates[0],))
        if len(candidates) <= _MAX_READ_OUT:
            wording, cells = _("Which of these does {cell} touch: {cells}?"), candidates
        elif certain:
            wording, cells = _("Which cells does {cell} touch, besides {cells}?"), certain
        else:
            wording, cells = _("Which cells does {cell} touch?"), []
        text = wording.format(cell=cell, cells=", ".join(cells))
        return Prompt(topic="neighbours", text=text, subject=cell, candidates=tuple(candidates))

    def _add_side(self, names: list[str]) -> None:
        corner = self._border[-1][-1:] if self._border else []
        is_last = len(self._border) == len(SIDES) - 1
        closing = self._border[0][:1] if is_last else []
        border = [*self._border, [name for name, _run in groupby([*corner, *names, *closing])]]
        if not border[0]:
            raise KnobelError(_("At least one cell touches the bottom."))
        if len(border) == len(SIDES) - 1 and border[-1][-1] == border[0][0]:
            # One cell has both left corners, and so the whole left side.
            border.append(border[0][:1])
        check_border(border)
        border_loops(border)
        known = _checked_cells([name for group in border for name in group])
        if len(border) == len(SIDES) and len(known) < _MIN_BORDER_CELLS:
            raise KnobelError(_("A module has more cells on its border than that."))
        if len(border) == len(SIDES) and len(known) == MODULE_CELLS:
            self._begin_contacts(border, known)
        self._border, self._names = border, known

    def _add_inner(self, names: list[str]) -> None:
        if taken := [name for name in names if name in self._names]:
            raise KnobelError(_("{cell} is on the border already.").format(cell=taken[0]))
        known = _checked_cells([*self._names, *names])
        if len(known) < MODULE_CELLS:
            wording = _("A module has 10 cells, but {count} were named.")
            raise KnobelError(wording.format(count=len(known)))
        self._begin_contacts(self._border, known)
        self._names = known

    def _begin_contacts(self, border: list[list[str]], names: list[str]) -> None:
        loops = tuple(tuple(map(names.index, loop)) for loop in border_loops(border))
        touching = [0] * len(names)
        said = {edge(*map(names.index, pair)) for group in border for pair in pairwise(group)}
        for first, second in said:
            touching[first] |= 1 << second
            touching[second] |= 1 << first
        self._settle(OpenContacts(Known(loops, tuple(touching), (0,) * len(names))), said)

    def _add_neighbours(self, names: Sequence[str]) -> None:
        assert self._open
        assert self._choice
        cell = self._choice.cell
        for name in names:
            if name not in self._names:
                cause = _("There is no cell {name}. The cells are {cells}.")
                raise KnobelError(cause.format(name=quoted(name), cells=", ".join(self._names)))
        neighbours = [other for other in map(self._names.index, names) if other != cell]
        self._settle(self._open.after(cell, neighbours), {edge(cell, it) for it in neighbours})

    def _settle(self, contacts: OpenContacts, said: set[Edge]) -> None:
        self._open, self._choice = contacts, contacts.choice()
        self._said |= said

    def _border_edges(self) -> set[Edge]:
        regions = {name: cell for cell, name in enumerate(self._names)} | SIDE_OF
        return {edge(regions[cell], regions[it]) for cell, it in border_contacts(self._border)}

    def _named(self, edges: set[Edge]) -> tuple[Line, ...]:
        return tuple((self._names[first], self._names[second]) for first, second in sorted(edges))


def _checked_cells(names: list[str]) -> list[str]:
    """Each once, in the order of a dictation's cells."""
    distinct = list(dict.fromkeys(names))
    if len(distinct) > MODULE_CELLS:
        wording = _("{name} is an eleventh name, but a module has 10 cells. They are: {cells}.")
        cells = ", ".join(distinct[:MODULE_CELLS])
        raise KnobelError(wording.format(name=distinct[MODULE_CELLS], cells=cells))
    if len(distinct) > 1:
        cell_names(len(distinct), distinct)
    return sorted(distinct, key=lambda name: (len(name), name))


def _edges(neighbours: Neighbours) -> set[Edge]:
    return {edge(cell, other) for cell, own in enumerate(neighbours) for other in members(own)}
