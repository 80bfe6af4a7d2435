"""A game as it is played with a pointer: in several cells at once, with notes and colours."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.sudoku.labels import Cell
from knobel.sudoku.play import save_format
from knobel.sudoku.play.game import Game
from knobel.sudoku.play.moves import COLOURS, Change, MoveNode, Operation
from knobel.sudoku.position import Candidate, values_in


class Pencilling(NamedTuple):
    """What a cell holds besides its symbol. The first three are values, in order."""

    candidates: tuple[int, ...]
    notes: tuple[int, ...]
    struck: tuple[int, ...]
    colour: int


class Worksheet(Game):
    """Each change of a selection of cells is one move, and passes over cells where it cannot be."""

    @property
    def nodes(self) -> Sequence[MoveNode]:
        """The opening position, and then every move of every branch as it was made."""
        return self._tree.nodes

    def copy(self) -> Self:
        twin = copy(self)
        twin._tree, twin._checkpoints = self._tree.copy(), dict(self._checkpoints)
        return twin

    def to_json(self) -> bytes:
        return save_format.encode(
            save_format.Saved(self.puzzle, self._checkpoints[0].mode, self._tree)
        )

    def pencillings(self) -> Iterator[Pencilling]:
        """One for each cell, by rows. A note counts only while it is a candidate."""
        board, position = self._board, self._board.position
        notes, struck = self._masks(board.notes), self._masks(board.struck)
        for cell, mask in enumerate(position.candidates):
            yield Pencilling(
                _values(mask),
                _values(mask & notes[cell]),
                () if position.values[cell] else _values(struck[cell]),
                board.colours.get(cell, 0),
            )

    def enter(self, cells: Sequence[Cell], symbol: str) -> bool:
        if len(cells) == 1:
            return self.set(cells[0], symbol)
        value, values = self.puzzle.value_of(symbol), self._board.position.values
        numbers = (it for it in self._numbers(cells) if not self.puzzle.values[it])
        return self._play_all("set", ((it, value) for it in numbers if values[it] != value))

    def toggle_note(self, cells: Sequence[Cell], symbol: str) -> bool:
        """Note it wherever it is a candidate or, if that is done already, rub it out."""
        possible = self._possible(cells, symbol)
        if missing := [it for it in possible if it not in self._board.notes]:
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
        is_done = all(self._board.colours.get(it) == colour for it in numbers)
        return self._play_all("paint", ((it, 0 if is_done else colour) for it in numbers))

    def toggle_grey(self, cells: Sequence[Cell]) -> None:
        """Grey cells belong to the puzzle, so this is no move."""
        grey, chosen = {*self.puzzle.answer_cells}, {*cells}
        grey = grey - chosen if chosen <= grey else grey | chosen
        self.puzzle = replace(self.puzzle, answer_cells=tuple(sorted(grey)))

    def clear(self, cells: Sequence[Cell]) -> bool:
        """Take off the top layer: entries, else notes, else colours, else what was struck out."""
        board, numbers = self._board, self._numbers(cells)
        notes = (it for it in board.notes if it[0] in numbers and board.position.allows(*it))
        return (
            self._play_all("erase", ((it, 0) for it in numbers if it in board.entries))
            or self._play_all("unnote", notes)
            or self._play_all("paint", ((it, 0) for it in numbers if it in board.colours))
            or self._play_all("restore", self._struck_in(cells))
            # This says why a given, or what auto-fill placed, stays.
            or (len(cells) == 1 and self.erase(cells[0]))
        )

    def unmark(self, name: str) -> None:
        self._tree.marks.pop(name, None)

    def _masks(self, candidates: Iterable[Candidate]) -> list[int]:
        masks = [0] * len(self.puzzle.values)
        for cell, value in candidates:
            masks[cell] |= 1 << (value - 1)
        return masks

    def _numbers(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(map(self._number, cells))

    def _possible(self, cells: Sequence[Cell], symbol: str) -> list[Candidate]:
        value, position = self.puzzle.value_of(symbol), self._board.position
        return [(it, value) for it in self._numbers(cells) if position.allows(it, value)]

    def _struck_in(self, cells: Sequence[Cell]) -> list[Candidate]:
        numbers, values = self._numbers(cells), self._board.position.values
        return [it for it in self._board.struck if it[0] in numbers and not values[it[0]]]

    def _play_all(self, operation: Operation, targets: Iterable[Candidate]) -> bool:
        changes = [Change(operation, *target) for target in sorted(targets)]
        return bool(changes) and self._play(operation, *changes)

    def _refuse(self, symbol: str) -> bool:
        raise KnobelError(_("{symbol} is no candidate here.").format(symbol=symbol.upper()))


@lru_cache(maxsize=4096)
def _values(mask: int) -> tuple[int, ...]:
    return tuple(values_in(mask))
