"""What the statements of one dictation say about a maze."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from knobel.errors import KnobelError, Place
from knobel.maze.contacts import sketched_layout
from knobel.maze.formats.dictation_words import (
    BORDER_WORDS,
    CORNER_WORDS,
    KEY_OF,
    KEYS_WORDS,
    PLAYER_WORDS,
    RESERVED,
    SIDE_OF,
    SLASH,
    LooseWords,
    checked_name,
)
from knobel.maze.geometry.border import border_contacts, check_border
from knobel.maze.geometry.contact_questions import DictationError
from knobel.maze.geometry.rings import MODULE_CELLS, SIDES, Edge, border_walk, contacts_due, edge
from knobel.maze.layout import Layout, cell_names
from knobel.maze.puzzle import KEY_COLOURS, Puzzle
from knobel.maze.serials import parse_serial
from knobel.messages import _

MAX_DICTATED_CELLS = 1000


class Statement(NamedTuple):
    """`subject: objects`"""

    subject: str
    objects: tuple[str, ...]
    place: Place


def understood(statements: Sequence[Statement], origin: Place) -> "DictatedMaze":
    """Every word that is not reserved is a cell's name, if that gives a whole layout.

    Otherwise `border` and `player` lines and the looser words are understood too.
    """
    with suppress(KnobelError):
        literal = DictatedMaze(origin)
        for statement in statements:
            literal.add(statement)
        if len(literal.edges) == contacts_due(len(literal.names)) and literal.layout():
            return literal
    return _loosely(statements, origin)


def _loosely(statements: Sequence[Statement], origin: Place) -> "DictatedMaze":
    heard = {word for statement in statements for word in statement.objects}
    names = {it.subject for it in statements if _is_about_a_cell(it, heard)}
    words, maze = LooseWords(names, heard), DictatedMaze(origin)
    for statement in statements:
        subject, objects, place = statement
        try:
            if subject == "SERIAL":
                maze.add(statement)
            elif subject in names or subject in RESERVED:
                maze.add(statement._replace(objects=tuple(words.plain(objects))))
            elif subject in PLAYER_WORDS:
                maze.add_player(words.plain(objects))
            elif subject in KEYS_WORDS:
                maze.add_keys(list(words.plain(objects)))
            else:
                maze.add_border(_groups(objects, words, names))
        except KnobelError as error:
            raise error.at(place) from None
    return maze


def _is_about_a_cell(statement: Statement, heard: set[str]) -> bool:
    subject, objects, _place = statement
    if subject in PLAYER_WORDS:
        return subject in heard or len(objects) > 1
    if subject in KEYS_WORDS:
        return subject in heard
    if subject in BORDER_WORDS:
        is_grouped = not {SLASH, *CORNER_WORDS}.isdisjoint(objects)
        return not is_grouped and (subject in heard or not SIDE_OF.keys().isdisjoint(objects))
    return subject not in RESERVED


def _groups(objects: Sequence[str], words: LooseWords, names: set[str]) -> list[list[str]]:
    """`A B / B C`, or as it is spoken, `A B corner C`."""
    groups: list[list[str]] = [[]]
    for word in objects:
        if word == SLASH:
            groups.append([])
        elif word in CORNER_WORDS - names and SLASH not in objects:
            groups.append(groups[-1][-1:])
        else:
            groups[-1] += map(checked_name, words.plain([word]))
    return groups if groups[-1] else groups[:-1]


@dataclass
class DictatedMaze:
    """The `described` cells have had a statement of their own."""

    origin: Place
    names: set[str] = field(default_factory=set)
    described: set[str] = field(default_factory=set)
    contacts: set[tuple[str, str]] = field(default_factory=set)
    border: list[list[str]] = field(default_factory=list)
    serial: str | None = None
    keys: dict[int, str] = field(default_factory=dict)
    player: str | None = None

    @property
    def cells(self) -> list[str]:
        return sorted(self.names, key=lambda name: (len(name), name))

    @property
    def edges(self) -> set[Edge]:
        """The contacts by number: a cell's position in `cells`, or a side's."""
        regions = {name: cell for cell, name in enumerate(self.cells)} | SIDE_OF
        return {edge(regions[first], regions[second]) for first, second in self.contacts}

    def add(self, statement: Statement) -> None:
        subject, objects, _place = statement
        if subject == "SERIAL":
            serial = parse_serial(" ".join(objects)) if objects else self.serial
            if self.serial not in (None, serial):
                cause = _("This is a second serial number. Put a line with --- between mazes.")
                raise KnobelError(cause)
            self.serial = serial
        elif subject in KEY_OF:
            for name in objects:
                self._add_key(KEY_OF[subject], name)
        else:
            self._add_region(subject)
            for other in objects:
                self._add_contact(subject, other)
                self.described.add(subject)

    def add_keys(self, names: Sequence[str]) -> None:
        if len(names) > len(KEY_COLOURS):
            raise KnobelError(_("Each key lies in exactly one cell."))
        for key, name in enumerate(names):
            self._add_key(key, name)

    def add_player(self, names: Iterable[str]) -> None:
        for name in names:
            if self.player not in (None, name):
                raise KnobelError(_("The player stands in exactly one cell."))
            self.player = name

    def add_border(self, groups: list[list[str]]) -> None:
        if self.border not in ([], groups):
            raise KnobelError(_("This is a second border. Put a line with --- between mazes."))
        check_border(groups)
        self.border = groups
        for contact in border_contacts(groups):
            self._add_contact(*contact)

    def layout(self) -> Layout:
        if not self.names:
            raise KnobelError(_("A maze begins here, but no line says which of its cells touch."))
        try:
            layout = sketched_layout(cell_names(len(self.names), self.cells), self.edges)
        except DictationError as error:
            error.cause = self.surplus_name() or error.cause
            raise
        said = [(name, SIDES[side]) for side, group in enumerate(self.border) for name in group]
        walk = [(layout.cells[cell], side) for cell, side in border_walk(layout.rings)]
        if said != walk[: len(said)]:
            raise DictationError(_("The border line does not agree with the other contacts."))
        return layout

    def puzzle(self) -> Puzzle:
        layout, notes = self.layout(), []
        if len(self.names) != MODULE_CELLS:
            # A cell with three neighbours can be left out without leaving a gap.
            wording = _("A module has 10 cells, but {count} were named.")
            notes.append(wording.format(count=len(self.names)))
        keys = [self.keys.get(key) for key in range(len(KEY_COLOURS))]
        if any(keys) and not all(keys):
            notes.append(_("Not all three keys were named."))
            keys = [key if key in self.names else None for key in keys]
        return Puzzle(
            layout=layout,
            serial=self.serial,
            player_start=self.player,
            warnings=tuple(notes),
            origin=self.origin,
        ).with_keys(keys)

    def surplus_name(self) -> str | None:
        """A slip of the pen makes a cell with few contacts. A larger maze has no such cells."""
        counts = Counter(region for contact in self.edges for region in contact)
        by_contacts = sorted(enumerate(self.cells), key=lambda cell: -counts[cell[0]])
        surplus = by_contacts[MODULE_CELLS:]
        if len(surplus) == 1:
            wording = _("{name} is an eleventh name, but a module has 10 cells. They are: {cells}.")
        elif surplus and counts[surplus[0][0]] < 3:
            wording = _("A module has 10 cells, but {count} were named. Check {name}.")
        else:
            return None
        return wording.format(
            name=", ".join(name for _cell, name in surplus[:MODULE_CELLS]),
            count=len(self.names),
            cells=", ".join(name for _cell, name in sorted(by_contacts[:MODULE_CELLS])),
        )

    def _add_key(self, key: int, name: str) -> None:
        if self.keys.setdefault(key, name) != name:
            raise KnobelError(_("Each key lies in exactly one cell."))

    def _add_contact(self, first: str, second: str) -> None:
        self._add_region(first)
        self._add_region(second)
        if first == second or (first in SIDE_OF and second in SIDE_OF):
            raise KnobelError(
                _("{first} cannot touch {second}.").format(first=first, second=second)
            )
        self.contacts.add((first, second))

    def _add_region(self, word: str) -> None:
        if word not in SIDE_OF:
            self.names.add(checked_name(word))
        if len(self.names) > MAX_DICTATED_CELLS:
            cause = _("A dictation has up to {limit} cells.")
            raise KnobelError(cause.format(limit=MAX_DICTATED_CELLS))
