"""A game as it is played with a pointer: in several cells at once, with notes and colours."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.sudoku.labels import Cell
from knobel.sudoku.play.game import Game, cell_number
from knobel.sudoku.play.moves import COLOURS, Change, MoveNode, Operation
from knobel.sudoku.position import Candidate, values_in


class Pencilling(NamedTuple):
    """What a cell holds besides its symbol. The first three are values, in order."""

    candidates: tuple[int, ...]
    notes: tuple[int, ...]
    struck: tuple[int, ...]
    colour: int


class SelectionGame(Game):
    """Each change of a selection of cells is one move, and passes over cells where it cannot be."""

    @property
    def nodes(self) -> Sequence[MoveNode]:
        """The opening position, and then every move of every branch as it was made."""
        return self.history.tree.nodes

    def copy(self) -> Self:
        twin = copy(self)
        twin.history = self.history.copy()
        return twin

    def pencillings(self) -> Iterator[Pencilling]:
        """One for each cell, by rows. A note counts only while it is a candidate."""
        board, position = self.history.board, self.history.board.position
        notes, struck = self._masks(board.notes), self._masks(board.struck)
        for cell, mask in enumerate(position.candidates):
            yield Pencilling(
                _values(mask),
                _values(mask & notes[cell]),
                () if cell in board.entries else _values(struck[cell]),
                board.colours.get(cell, 0),
            )

    def enter(self, cells: Sequence[Cell], symbol: str) -> bool:
        if len(cells) == 1:
            return self.set(cells[0], symbol)
        value, values = self.puzzle.value_of(symbol), self.history.board.position.values
        numbers = (it for it in self._numbers(cells) if not self.puzzle.values[it])
        return self._play_all("set", ((it, value) for it in numbers if values[it] != value))

    def toggle_note(self, cells: Sequence[Cell], symbol: str) -> bool:
        """Note it wherever it is a candidate or, if that is done already, rub it out."""
        possible = self._possible(cells, symbol)
        if missing := [it for it in possible if it not in self.history.board.notes]:
            return self._play_all("note", missing)
        return self._play_all("unnote", possible) or self._refuse(symbol)

    def toggle_struck(self, cells: Sequence[Cell], symbol: str) -> bool:
        """Strike it out wherever it is a candidate or, if that is done already, bring it back."""
        if possible := self._possible(cells, symbol):
            return self._play_all("remove", possible)
        value = self.puzzle.value_of(symbol)
        struck = (it for it in self._struck_in(cells) if it[1] == value)
        return self._play_all("restore", struck) or self._refuse(symbol)

    def toggle_colour(self, cells: Sequence[Cell], colour: int) -> bool:
        if not 1 <= colour <= COLOURS:
            raise KnobelError(_("Colours run from 1 to {limit}.").format(limit=COLOURS))
        numbers = self._numbers(cells)
        is_done = all(self.history.board.colours.get(it) == colour for it in numbers)
        return self._play_all("paint", ((it, 0 if is_done else colour) for it in numbers))

    def toggle_grey(self, cells: Sequence[Cell]) -> bool:
        numbers, grey = self._numbers(cells), self.history.board.grey
        if numbers <= grey:
            return self._play_all("ungrey", ((it, 0) for it in numbers))
        return self._play_all("grey", ((it, 0) for it in numbers - grey))

    def clear(self, cells: Sequence[Cell]) -> bool:
        """Take off the top layer: entries, else notes, else colours, else what was struck out."""
        board, numbers = self.history.board, self._numbers(cells)
        notes = (it for it in board.notes if it[0] in numbers and board.position.allows(*it))
        return (
            self._play_all("erase", ((it, 0) for it in numbers if it in board.entries))
            or self._play_all("unnote", notes)
            or self._play_all("paint", ((it, 0) for it in numbers if it in board.colours))
            or self._play_all("restore", self._struck_in(cells))
            # This says why a given, or what auto-fill placed, stays.
            or (len(cells) == 1 and self.erase(cells[0]))
        )

    def _masks(self, candidates: Iterable[Candidate]) -> list[int]:
        masks = [0] * len(self.puzzle.values)
        for cell, value in candidates:
            masks[cell] |= 1 << (value - 1)
        return masks

    def _numbers(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(cell_number(cell, self.puzzle) for cell in cells)

    def _possible(self, cells: Sequence[Cell], symbol: str) -> list[Candidate]:
        value, position = self.puzzle.value_of(symbol), self.history.board.position
        return [(it, value) for it in self._numbers(cells) if position.allows(it, value)]

    def _struck_in(self, cells: Sequence[Cell]) -> list[Candidate]:
        """Also under what auto-fill placed, which may follow from just that."""
        board = self.history.board
        numbers = self._numbers(cells) - board.entries.keys()
        return [it for it in board.struck if it[0] in numbers]

    def _play_all(self, operation: Operation, targets: Iterable[Candidate]) -> bool:
        return self.history.play(operation, (Change(operation, *it) for it in sorted(targets)))

    def _refuse(self, symbol: str) -> bool:
        raise KnobelError(_("{symbol} is no candidate here.").format(symbol=symbol.upper()))


@lru_cache(maxsize=4096)
def _values(mask: int) -> tuple[int, ...]:
    return tuple(values_in(mask))
