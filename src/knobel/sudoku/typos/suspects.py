"""A small set of clues that cannot all hold."""

from collections.abc import Iterable, Iterator

from knobel.sudoku.grid import Grid
from knobel.sudoku.position import Candidate, Position, bits
from knobel.sudoku.search.solving import Prober

# A sparse grid can be far harder to refute than the puzzle. A clue that takes longer to rule out
# stays among the suspects, which only makes them more.
_SECONDS_PER_CLUE = 0.5


def suspect_clues(grid: Grid, prober: Prober) -> list[int]:
    """For a grid with no solution. No clue can be spared, unless its probe timed out."""
    if clashes := grid.shape.clashes(grid.values):
        return list(clashes[0])
    # Dropping clues from the whole grid would stop at sets about three times as large.
    support = _Trace(grid).cheapest_dead_end(prober)
    clues = [cell for cell, value in enumerate(grid.values) if value and support >> cell & 1]
    values = bytearray(len(grid.values))
    for cell in clues:
        values[cell] = grid.values[cell]
    for cell in clues:
        values[cell] = 0
        found = prober.probe(values, 1, seconds=_SECONDS_PER_CLUE)
        if found.solutions or found.timed_out:
            values[cell] = grid.values[cell]
    return [cell for cell in clues if values[cell]]


class _Trace:
    """Fills singles, those that rest on the fewest clues first. A support is a mask of clues."""

    def __init__(self, grid: Grid) -> None:
        self._shape = grid.shape
        self._forbidden = set(grid.shape.forbidden)
        self._values = range(1, grid.size + 1)
        self._position = Position.of(grid.shape, grid.values)
        self._supports = {cell: 1 << cell for cell, value in enumerate(grid.values) if value}

    def cheapest_dead_end(self, prober: Prober) -> int:
        """Its support, or all cells if singles reach no dead end."""
        best = (1 << self._shape.cell_count) - 1
        while True:
            prober.check_time()
            best = min([best, *self._dead_ends()], key=int.bit_count)
            single = min(self._singles(), key=lambda it: it[0].bit_count(), default=None)
            if single is None or single[0].bit_count() >= best.bit_count():
                return best
            support, (cell, value) = single
            self._position.place(cell, value)
            self._supports[cell] = support

    def _dead_ends(self) -> Iterator[int]:
        for cell in self._position.cells_without_candidates():
            yield self._support((cell, value) for value in self._values)
        for value in self._values:
            for unit in self._position.units_without_room(value):
                yield self._support((cell, value) for cell in self._shape.units[unit])

    def _singles(self) -> Iterator[tuple[int, Candidate]]:
        shape, position = self._shape, self._position
        for cell, value in position.naked_singles():
            yield self._support((cell, it) for it in self._values if it != value), (cell, value)
        for cell, value in sorted(set(position.hidden_singles())):
            for unit in shape.units_of[cell]:
                if position.planes[value] & shape.unit_masks[unit] == 1 << cell:
                    others = ((it, value) for it in shape.units[unit] if it != cell)
                    yield self._support(others), (cell, value)

    def _support(self, ruled_out: Iterable[Candidate]) -> int:
        """Each candidate may be ruled out in several ways; take the one that adds fewest clues."""
        support = 0
        for reasons in sorted(map(self._reasons, ruled_out), key=len):
            support = min((support | reason for reason in reasons), key=int.bit_count)
        return support

    def _reasons(self, candidate: Candidate) -> list[int]:
        if candidate in self._forbidden:
            return [0]
        cell, value = candidate
        holders = list(bits(self._position.placed[value] & self._shape.peer_masks[cell]))
        filled = [cell] if self._position.values[cell] else []
        return [self._supports[it] for it in holders + filled]
