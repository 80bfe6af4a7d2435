"""The first of the player's moves that left no solution."""

from bisect import bisect_left
from dataclasses import dataclass

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell
from knobel.sudoku.play.moves import Change, MoveTree
from knobel.sudoku.search.solving import Prober


@dataclass(frozen=True, slots=True, kw_only=True)
class Mistake:
    """A wrong entry or, if `removed`, a candidate that should have stayed.

    `move` is its number in the tree, and `before` that of the position to go back to.
    """

    cell: Cell
    symbol: str
    removed: bool
    move: int
    before: int


def mistake_text(mistake: Mistake, puzzle: Grid) -> str:
    wording = _("Move {move}, entering {symbol} in {cell}, left no solution.")
    if mistake.removed:
        wording = _("Move {move}, striking out {symbol} in {cell}, left no solution.")
    return wording.format(
        move=mistake.move, symbol=mistake.symbol, cell=puzzle.cell_name(mistake.cell)
    )


def first_mistake(puzzle: Grid, tree: MoveTree, prober: Prober) -> Mistake | None:
    """What the player has since erased or overwritten does not count."""
    standing = _standing_changes(tree)

    def leaves_no_solution(count: int) -> bool:
        values, struck = bytearray(puzzle.values), []
        for _move, change in standing[:count]:
            if change.operation == "set":
                values[change.cell] = change.value
            else:
                struck.append((change.cell, change.value))
        return not prober.probe(values, 1, excluded=struck).solutions

    if not leaves_no_solution(len(standing)):
        return None
    count = bisect_left(range(len(standing)), True, key=leaves_no_solution)
    if count == 0:
        cause = _("The puzzle itself has no solution. 'knobel sudoku check' looks for a typo.")
        raise KnobelError(cause)
    move, change = standing[count - 1]
    return Mistake(
        cell=divmod(change.cell, puzzle.size),
        symbol=puzzle.symbols[change.value - 1],
        removed=change.operation == "remove",
        move=move,
        before=tree.nodes[move].parent,
    )


def _standing_changes(tree: MoveTree) -> list[tuple[int, Change]]:
    """The entries and removals that are still in force, oldest first, each with its move."""
    # An entry is filed under value 0, since a cell has only one.
    standing: dict[tuple[int, int], tuple[int, Change]] = {}
    for move in tree.path(tree.current):
        for change in tree.nodes[move].changes:
            operation, cell, value, _mode = change
            if operation in ("set", "erase"):
                standing.pop((cell, 0), None)
            if operation == "set":
                standing[cell, 0] = move, change
                standing.pop((cell, value), None)
            elif operation == "remove":
                standing[cell, value] = move, change
            elif operation == "restore":
                standing.pop((cell, value), None)
    return list(standing.values())
