"""The board after some moves: the one place where a move is applied."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

from knobel.sudoku.grid import Grid
from knobel.sudoku.play.moves import AutoFill, Change
from knobel.sudoku.position import Candidate, Position, bits, values_in


@dataclass(slots=True)
class Board:
    """`after` returns a new board, so one that has been handed out never changes."""

    puzzle: Grid
    mode: AutoFill
    position: Position
    entries: dict[int, int]
    struck: frozenset[Candidate]
    # What auto-fill placed, in order, and under which mode.
    filled: dict[int, tuple[int, AutoFill]]
    grey: frozenset[int]
    # A note outlasts what rules it out, and so shows again when that is erased.
    notes: frozenset[Candidate] = frozenset()
    colours: dict[int, int] = field(default_factory=dict)

    @classmethod
    def opening(cls, puzzle: Grid, mode: AutoFill) -> Self:
        position = Position.of(puzzle.shape, puzzle.values)
        grey = frozenset(puzzle.shape.cell_at[place] for place in puzzle.answer_cells)
        board = cls(puzzle, mode, position, {}, frozenset(), {}, grey)
        board._auto_fill(mode)
        return board

    def after(self, changes: Iterable[Change]) -> Self:
        board = replace(
            self,
            position=self.position.copy(),
            entries=dict(self.entries),
            filled=dict(self.filled),
            colours=dict(self.colours),
        )
        is_retraction, fill_now = False, None
        for change in changes:
            if change.operation == "fill":
                fill_now = change.mode
            else:
                is_retraction |= board._apply(change)
        if is_retraction:
            board._rebuild()
        board._auto_fill(fill_now or board.mode)
        return board

    def same_as(self, other: Self) -> bool:
        return all(
            getattr(self, name) == getattr(other, name)
            for name in ("mode", "position", "struck", "grey", "notes", "colours")
        )

    def _apply(self, change: Change) -> bool:
        """Returns whether it takes something back, which the position cannot do in place."""
        operation, cell, value, mode = change
        if operation == "auto":
            self.mode = mode
        elif operation == "note":
            self.notes |= {(cell, value)}
        elif operation == "unnote":
            self.notes -= {(cell, value)}
        elif operation == "paint" and value:
            self.colours[cell] = value
        elif operation == "paint":
            self.colours.pop(cell, None)
        elif operation == "grey":
            self.grey |= {cell}
        elif operation == "ungrey":
            self.grey -= {cell}
        elif operation == "remove":
            self.struck |= {(cell, value)}
            self.position.remove(cell, value)
        elif operation == "restore":
            self.struck -= {(cell, value)}
            return True
        elif operation == "erase":
            self.entries.pop(cell, None)
            return True
        else:
            self.entries[cell] = value
            # Entering a symbol overrules having struck it out.
            if (cell, value) in self.struck:
                self.struck -= {(cell, value)}
            self.filled.pop(cell, None)
            if self.position.values[cell]:
                return True
            self.position.place(cell, value)
        return False

    def _rebuild(self) -> None:
        """Of what auto-fill had placed, keep only what still follows."""
        values = bytearray(self.puzzle.values)
        for cell, value in self.entries.items():
            values[cell] = value
        position = self.position = Position.of(self.puzzle.shape, values, self.struck)
        doubtful, self.filled = self.filled, {}
        while True:
            for cell, (value, mode) in doubtful.items():
                if position.is_naked_single(cell, value) or (
                    mode == "hidden" and position.is_hidden_single(cell, value)
                ):
                    position.place(cell, value)
                    self.filled[cell] = value, mode
            if doubtful.keys().isdisjoint(self.filled):
                return
            doubtful = {cell: old for cell, old in doubtful.items() if cell not in self.filled}

    def _auto_fill(self, mode: AutoFill) -> None:
        """Fill singles until none is left, or until the first dead end."""
        position = self.position
        if mode == "off" or next(self._singles(mode), None) is None or position.is_dead_end():
            return
        units, units_of = position.shape.unit_masks, position.shape.units_of
        while next(self._singles(mode), None):
            # These are found one at a time, each in the position that the last one left.
            for cell, value in self._singles(mode):
                others = position.candidates[cell] ^ (1 << (value - 1))
                affected = position.place(cell, value)
                self.filled[cell] = value, mode
                if (
                    not all(position.candidates[peer] for peer in bits(affected))
                    or (affected and position.units_without_room(value))
                    or not all(
                        (position.planes[other] | position.placed[other]) & units[unit]
                        for other in values_in(others)
                        for unit in units_of[cell]
                    )
                ):
                    return

    def _singles(self, mode: AutoFill) -> Iterator[Candidate]:
        hidden = self.position.hidden_singles() if mode == "hidden" else ()
        return chain(self.position.naked_singles(), hidden)
