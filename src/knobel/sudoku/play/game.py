"""`Game`: the assistant that does the dull part."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, get_args

from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.progress import Progress
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell
from knobel.sudoku.logic.explaining import Reasoner
from knobel.sudoku.logic.step import Step
from knobel.sudoku.play.board import Board
from knobel.sudoku.play.dead_ends import DeadEnd, dead_ends
from knobel.sudoku.play.mistakes import Mistake, first_mistake
from knobel.sudoku.play.moves import AutoFill, Change, MoveTree
from knobel.sudoku.position import bits, values_in
from knobel.sudoku.search.solving import Prober

if TYPE_CHECKING:
    from knobel.files.storage import SaveFile
    from knobel.sudoku.play.save_format import Saved

# Boards at multiples of this depth are kept, so that no replay is longer.
_CHECKPOINT_DEPTH = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Branch:
    """A line of play: its last move, its length, and the move with which it leaves the others."""

    end: int
    moves: int
    fork: int
    is_current: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    """There is no `step` if the board is solved, holds a mistake, or leaves only a free choice."""

    step: Step | None = None
    mistake: Mistake | None = None
    solved: bool = False
    # False if the puzzle never had a solution.
    solvable: bool = True


class Game:
    """A puzzle and a tree of moves. Cells are (row, column) from 0.

    Each method that makes a move returns False if it would change nothing, and is then no move.
    A refused one raises KnobelError and changes nothing.
    """

    def __init__(self, puzzle: Grid, *, auto: AutoFill = "naked") -> None:
        self.puzzle = puzzle
        self._tree = MoveTree()
        self._board = Board.opening(puzzle, _checked_mode(auto))
        self._checkpoints = {0: self._board}
        self._files: dict[Path, SaveFile] = {}

    @property
    def grid(self) -> Grid:
        """The board: givens, entries and what auto-fill placed."""
        return replace(self.puzzle, values=bytes(self._board.position.values))

    @property
    def auto(self) -> AutoFill:
        return self._board.mode

    @property
    def free(self) -> int:
        return self._board.position.values.count(0)

    @property
    def auto_filled(self) -> int:
        return len(self._board.filled)

    @property
    def counts(self) -> list[int]:
        """The number of candidates of each cell, by rows; 0 for a filled one."""
        return [mask.bit_count() for mask in self._board.position.candidates]

    @property
    def combinations(self) -> int:
        """The product of the free cells' candidate counts."""
        values = self._board.position.values
        return prod(count for count, value in zip(self.counts, values, strict=True) if not value)

    @property
    def dead_ends(self) -> list[DeadEnd]:
        return list(dead_ends(self._board.position, self.puzzle))

    @property
    def solved(self) -> bool:
        return not self.free and not self._board.position.has_clash()

    @property
    def answer(self) -> tuple[str, ...] | None:
        """The symbols in the grey cells, once the puzzle is solved."""
        if not (self.solved and self.puzzle.answer_cells):
            return None
        grid = self.grid
        return tuple(grid[cell] or "" for cell in grid.answer_cells)

    @property
    def moves(self) -> int:
        """How many moves lead to this position."""
        return self._tree.nodes[self._tree.current].depth

    @property
    def current_move(self) -> int:
        """The last move's number, for `goto`. Moves are numbered as made, across all branches."""
        return self._tree.current

    @property
    def marks(self) -> dict[str, int]:
        return dict(self._tree.marks)

    def candidates(self, cell: Cell) -> list[str]:
        mask = self._board.position.candidates[self._number(cell)]
        return [self.puzzle.symbols[value - 1] for value in values_in(mask)]

    def plane(self, symbol: str) -> list[Cell]:
        """Where the symbol may still go."""
        cells = self._board.position.planes[self.puzzle.value_of(symbol)]
        return [divmod(cell, self.puzzle.size) for cell in bits(cells)]

    def filled_by(self, cell: Cell) -> Literal["given", "entry", "auto"] | None:
        number = self._number(cell)
        if self.puzzle.values[number]:
            return "given"
        if number in self._board.entries:
            return "entry"
        return "auto" if number in self._board.filled else None

    def set(self, cell: Cell, symbol: str) -> bool:
        """Enter a symbol, even one that clashes. Auto-fill follows as part of the same move."""
        change = Change("set", self._changeable(cell), self.puzzle.value_of(symbol))
        return self._board.position.values[change.cell] != change.value and self._play(
            "set", change
        )

    def erase(self, cell: Cell) -> bool:
        """Take an entry back, and with it what auto-fill derived from it."""
        if self.filled_by(cell) == "auto":
            cause = _("Auto-fill placed {cell}. Erase the entry that it follows from.")
            raise KnobelError(cause.format(cell=self.puzzle.cell_name(cell)))
        return self._play("erase", Change("erase", self._changeable(cell)))

    def remove(self, cell: Cell, symbol: str) -> bool:
        """Strike out a candidate."""
        change = Change("remove", self._changeable(cell), self.puzzle.value_of(symbol))
        return self._board.position.allows(change.cell, change.value) and self._play(
            "remove", change
        )

    def restore(self, cell: Cell, symbol: str) -> bool:
        """Bring back a candidate that was struck out."""
        change = Change("restore", self._changeable(cell), self.puzzle.value_of(symbol))
        return (change.cell, change.value) in self._board.struck and self._play("restore", change)

    def fill(self) -> bool:
        """Fill singles now, even if auto-fill is off."""
        return self._play("fill", Change("fill", mode="naked" if self.auto == "off" else self.auto))

    def set_auto(self, mode: AutoFill) -> bool:
        """Choose what auto-fill places from now on."""
        return self._play("auto", Change("auto", mode=_checked_mode(mode)))

    def solve(self, *, timeout: float | None = None, progress: Progress | None = None) -> bool:
        """Complete the board as one move. Raises TimeoutError past the timeout."""
        values = self._board.position.values
        prober = Prober(self.puzzle, timeout=timeout, progress=progress)
        solution = prober.probe(values, 1, excluded=self._board.struck).first
        if solution is None:
            raise KnobelError(_("This position has no solution. 'mistake' finds the cause."))
        free = [cell for cell, value in enumerate(values) if not value]
        return self._play("solve", *(Change("set", cell, solution[cell]) for cell in free))

    def mistake(
        self, *, timeout: float | None = None, progress: Progress | None = None
    ) -> Mistake | None:
        """The first move that left no solution. A puzzle that never had one is refused."""
        prober = Prober(self.puzzle, timeout=timeout, progress=progress)
        return first_mistake(self.puzzle, self._tree, prober)

    def hint(self, *, timeout: float | None = None, progress: Progress | None = None) -> Hint:
        """The easiest step in this position or, before that, a mistake in it."""
        prober = Prober(self.puzzle, timeout=timeout, progress=progress)
        reasoner = Reasoner(self.puzzle, prober)
        if not reasoner.solutions:
            return Hint(solvable=False)
        if mistake := first_mistake(self.puzzle, self._tree, prober):
            return Hint(mistake=mistake)
        if self.solved:
            return Hint(solved=True)
        return Hint(step=reasoner.hint(self._board.position, self._board.struck))

    def apply(self, step: Step) -> bool:
        """Make a hint's removals and placements as one move."""
        if step.puzzle != self.puzzle:
            raise KnobelError(_("This step belongs to another puzzle."))
        position = self._board.position
        removals = (Change("remove", *it) for it in step.removals if position.allows(*it))
        entries = (Change("set", *it) for it in step.placements if position.values[it[0]] != it[1])
        return self._play("hint", *removals, *entries)

    def draw(self, step: Step | None = None) -> str:
        """The board with its candidates as SVG text, and with a step's evidence if given one."""
        from knobel.sudoku.render.steps import draw_steps

        return draw_steps(self.puzzle, self._board.position, [step] if step else [])

    def undo(self) -> None:
        if not self._tree.current:
            raise KnobelError(_("There is no move to undo."))
        self._go(self._tree.nodes[self._tree.current].parent)

    def redo(self) -> None:
        if (number := self._tree.nodes[self._tree.current].redo) is None:
            raise KnobelError(_("There is no move to redo."))
        self._go(number)

    def restart(self) -> None:
        self._go(0)

    def goto(self, target: int | str) -> None:
        """Jump to a move's number or to a mark."""
        number = self._tree.find(target)
        self._go(number)
        self._tree.jump(number)

    def mark(self, name: str) -> None:
        self._tree.mark(name, self._tree.current)

    def branches(self) -> list[Branch]:
        nodes = self._tree.nodes
        current_end = self._tree.current
        while (following := nodes[current_end].redo) is not None:
            current_end = following
        branches = []
        for end, node in enumerate(nodes):
            if end and not node.children:
                fork = end
                while nodes[fork].parent and len(nodes[nodes[fork].parent].children) == 1:
                    fork = nodes[fork].parent
                branches.append(
                    Branch(end=end, moves=node.depth, fork=fork, is_current=end == current_end)
                )
        return branches

    def describe(self, move: int) -> str:
        """A move as it would be typed in the shell, such as `set A r2c1`."""
        node = self._tree.nodes[self._tree.find(move)]
        return " ".join([node.kind, *self._operands(node.changes)])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the puzzle and the whole tree, atomically.

        It replaces no file but a saved game, nor one that another program has changed since this
        game last read or wrote it.
        """
        from knobel.sudoku.play import save_format

        file = self._files.get(Path(path).resolve()) or save_format.SaveFile(Path(path))
        save_format.write(
            file, save_format.Saved(self.puzzle, self._checkpoints[0].mode, self._tree)
        )
        self._files[Path(path).resolve()] = file

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        from knobel.sudoku.play import save_format

        game = cls._restored(save_format.read(file := save_format.SaveFile(Path(path))))
        game._files[Path(path).resolve()] = file
        return game

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        """A game from the content of a saved file."""
        from knobel.sudoku.play import save_format

        return cls._restored(
            save_format.decode(content.encode() if isinstance(content, str) else content)
        )

    @classmethod
    def _restored(cls, saved: "Saved") -> Self:
        game = cls(saved.puzzle, auto=saved.auto)
        game._tree = saved.tree
        game._go(saved.tree.current)
        return game

    def _operands(self, changes: tuple[Change, ...]) -> Iterator[str]:
        if len(changes) != 1 or changes[0].operation == "fill":
            return
        operation, cell, value, mode = changes[0]
        mark = self.puzzle.mark(cell, 0 if operation == "paint" else value)
        if mark.symbol:
            yield mark.symbol
        yield mode if operation == "auto" else self.puzzle.cell_name(mark.cell)

    def _number(self, cell: Cell) -> int:
        row, column = cell
        if not (0 <= row < self.puzzle.size and 0 <= column < self.puzzle.size):
            raise KnobelError(_("The cell {cell} lies outside the grid.").format(cell=cell))
        return row * self.puzzle.size + column

    def _changeable(self, cell: Cell) -> int:
        if self.filled_by(cell) == "given":
            cause = _("{cell} is a given, which cannot be changed.")
            raise KnobelError(cause.format(cell=self.puzzle.cell_name(cell)))
        return self._number(cell)

    def _play(self, kind: str, *changes: Change) -> bool:
        board = self._board.after(changes)
        if board.same_as(self._board):
            return False
        self._tree.play(kind, changes)
        self._board = self._kept(self._tree.current, board)
        return True

    def _go(self, target: int) -> None:
        nodes, number, to_replay = self._tree.nodes, target, []
        while number not in self._checkpoints:
            to_replay.append(number)
            number = nodes[number].parent
        board = self._checkpoints[number]
        for number in reversed(to_replay):
            board = self._kept(number, board.after(nodes[number].changes))
        self._tree.current, self._board = target, board

    def _kept(self, number: int, board: Board) -> Board:
        if self._tree.nodes[number].depth % _CHECKPOINT_DEPTH == 0:
            self._checkpoints[number] = board
        return board


def hint(grid: Grid, *, timeout: float | None = None) -> Hint:
    """The easiest first step in a puzzle. Raises TimeoutError past the timeout."""
    return Game(grid, auto="off").hint(timeout=timeout)


def _checked_mode(mode: AutoFill) -> AutoFill:
    if mode not in get_args(AutoFill):
        cause = _("{text} is no mode of auto-fill. Choose off, naked or hidden.")
        raise KnobelError(cause.format(text=quoted(mode)))
    return mode
