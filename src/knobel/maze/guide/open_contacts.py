"""The contacts that the border leaves open, and the question that settles the most of them."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import log
from operator import and_, or_
from typing import NamedTuple

from knobel.errors import KnobelError
from knobel.maze.geometry.triangulations import Known, Neighbours, mask_of, members, triangulations
from knobel.messages import _

# With more layouts than this left, the next inner cell is asked for without comparing.
_MAX_COMPARED = 20_000
# From so many, one is chosen to be shown meanwhile.
_MAX_SAMPLED = 200


class Choice(NamedTuple):
    """Which of the `candidates` does `cell` touch, besides its `certain` neighbours?"""

    cell: int
    certain: list[int]
    candidates: list[int]


class OpenContacts:
    def __init__(self, known: Known) -> None:
        self._known = known
        self._cells = range(len(known.touching))
        on_border = {cell for loop in known.loops for cell in loop}
        self._inner = [cell for cell in self._cells if cell not in on_border]
        # Until one inner cell is placed, they are all alike, and there is nothing to compare.
        is_begun = not self._inner or any(known.touching[cell] for cell in self._inner)
        limit = _MAX_COMPARED if is_begun else _MAX_SAMPLED
        self._layouts = triangulations(known, limit)
        self._is_exhaustive = len(self._layouts) < limit
        if not self._layouts:
            raise KnobelError(_("No layout fits that. Ask again, or take back an earlier answer."))

    @property
    def certain(self) -> Neighbours:
        """What was said, and what follows from it."""
        if not self._is_exhaustive:
            return self._known.touching
        return tuple(reduce(and_, own) for own in zip(*self._layouts, strict=True))

    @property
    def example(self) -> Neighbours:
        """One layout that fits, with cells of similar size."""
        sides = [0 if cell in self._inner else 2 for cell in self._cells]
        return min(
            self._layouts[:_MAX_SAMPLED],
            key=lambda layout: sum((layout[it].bit_count() + sides[it]) ** 2 for it in self._cells),
        )

    def choice(self) -> Choice | None:
        """None once a single layout is left."""
        if len(self._layouts) == 1:
            return None
        if self._is_exhaustive:
            answers = [Counter(own) for own in zip(*self._layouts, strict=True)]
            cell = min(self._cells, key=lambda cell: _doubt_left(answers[cell]))
            possible = reduce(or_, answers[cell])
        else:
            cell = next(cell for cell in (*self._inner, *self._cells) if self._unasked(cell))
            possible = self._unasked(cell)
        certain = self.certain[cell]
        return Choice(cell, members(certain), members(possible & ~certain))

    def after(self, cell: int, neighbours: Sequence[int]) -> "OpenContacts":
        """With `cell` touching these and its certain neighbours, and no others."""
        touched = mask_of(list(neighbours)) | self.certain[cell]
        touching, apart = list(self._known.touching), list(self._known.apart)
        for other in self._cells:
            if other != cell:
                table = touching if touched >> other & 1 else apart
                table[cell] |= 1 << other
                table[other] |= 1 << cell
        return OpenContacts(self._known._replace(touching=tuple(touching), apart=tuple(apart)))

    def _unasked(self, cell: int) -> int:
        settled = self._known.touching[cell] | self._known.apart[cell] | 1 << cell
        return mask_of(list(self._cells)) & ~settled


def _doubt_left(answers: Counter[int]) -> float:
    """In proportion to the entropy that is left, on average, after the answer."""
    return sum(count * log(count) for count in answers.values())
