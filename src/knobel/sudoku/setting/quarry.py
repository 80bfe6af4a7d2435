"""One solution, and the two questions about any choice of its cells as clues.

The answers do not depend on the search engine, so neither does the puzzle that a seed gives.
"""

from dataclasses import replace
from typing import NamedTuple

from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import EXTREME_STEP_BUDGET, SEARCH_RATING, level_of
from knobel.sudoku.logic.step import Situation
from knobel.sudoku.logic.table import easiest_step
from knobel.sudoku.position import Position, bits
from knobel.sudoku.search.solving import Prober
from knobel.sudoku.setting.singles import HIDDEN, Singles

HIDDEN_SINGLE_RATING = 1.5
# Ratings come in tenths.
_HALF_A_TENTH = 0.05


class Path(NamedTuple):
    """As far as steps up to some rating lead. `techniques` leaves out the singles up to 1.5."""

    rating: float
    techniques: frozenset[str]
    open_cells: int


class Quarry:
    """Sets of cells are masks."""

    def __init__(self, solution: Grid, prober: Prober) -> None:
        self.solution = solution
        self.singles = Singles(solution.shape, solution.values)
        self.prober = prober

    def puzzle(self, clues: int) -> Grid:
        return replace(self.solution, values=bytes(self._values(clues)))

    def is_spare(self, group: int, clues: int) -> bool:
        """Does the solution stay the only one without this group of the clues?"""
        values, solution = self._values(clues & ~group), self.solution.values
        for cell in bits(group):
            if self.prober.probe(values, 1, excluded=[(cell, solution[cell])]).solutions:
                return False
            values[cell] = solution[cell]
        return True

    def path(self, clues: int, ceiling: float, technique: str | None) -> Path:
        """The path that `rate` takes, up to the first step above the ceiling.

        Extreme steps are slow, so after one of those it goes on only until it meets the technique.
        """
        singles, everything = self.singles, self.singles.everything
        # The order in which hidden singles are filled in has no effect on the other steps.
        known = singles.spread(singles.knowledge(clues), HIDDEN, everything)
        open_cells, position = everything & ~known, None
        rating, techniques, extreme_steps = HIDDEN_SINGLE_RATING, set[str](), 0
        while open_cells:
            position = position or Position.of(self.solution.shape, self._values(~open_cells))
            situation = Situation(self.solution, position, True, ceiling + _HALF_A_TENTH)
            step = easiest_step(situation, self.prober.check_time, floor=HIDDEN_SINGLE_RATING)
            if step is None:
                if ceiling >= SEARCH_RATING:
                    rating = SEARCH_RATING
                    techniques.add("search")
                break
            rating = max(rating, step.rating)
            techniques.add(step.technique)
            extreme_steps += level_of(step.rating) == "extreme"
            if extreme_steps > (EXTREME_STEP_BUDGET if {technique} - {None, *techniques} else 0):
                break
            for candidate in step.removals:
                position.remove(*candidate)
                known |= singles.ruling_out(*candidate)
            known |= singles.knowledge(sum(1 << cell for cell, _value in step.placements))
            known = singles.spread(known, HIDDEN, everything)
            for cell in bits(open_cells & known):
                position.place(cell, self.solution.values[cell])
            open_cells &= ~known
        return Path(rating, frozenset(techniques), open_cells)

    def _values(self, clues: int) -> bytearray:
        values = bytearray(len(self.solution.values))
        for cell in bits(clues & self.singles.everything):
            values[cell] = self.solution.values[cell]
        return values
