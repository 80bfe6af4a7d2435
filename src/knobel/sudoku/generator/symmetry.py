"""The cells that are clues together or blank together."""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import Literal

Symmetry = Literal["none", "half-turn", "quarter-turn", "mirror", "diagonal"]

# From a row, a column and the last line's number to the partner's row and column.
SYMMETRIES: dict[Symmetry, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "half-turn": lambda row, column, last: (last - row, last - column),
    "quarter-turn": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
}


@cache
def symmetric_groups(size: int, symmetry: Symmetry) -> tuple[int, ...]:
    """Each group is a mask of cells."""
    groups = set()
    for cell in range(size * size):
        (row, column), group = divmod(cell, size), 0
        for _turn in range(4):
            group |= 1 << (row * size + column)
            row, column = SYMMETRIES[symmetry](row, column, size - 1)
        groups.add(group)
    return tuple(sorted(groups))


def possible_counts(groups: Iterable[int]) -> int:
    """Bit n is set if some of these groups have n cells in all."""
    return reduce(with_group, groups, 1)


def with_group(counts: int, group: int) -> int:
    return counts | counts << group.bit_count()
