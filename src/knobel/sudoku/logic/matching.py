"""Items that each take a different option. Subsets and fish are the tight spots of such a matching.

Trying all subsets would take exponential time on large grids; following a matching does not.
"""

from collections.abc import Sequence
from functools import lru_cache

from knobel.sudoku.position import bits


class Matching:
    """`options` holds one mask for each item. Items with no option take no part."""

    def __init__(self, options: Sequence[int]) -> None:
        self._options = options
        self._owners: dict[int, int] = {}
        self._taken = self._visited = 0
        self.unmatched = []
        for item, mask in enumerate(options):
            self._visited = 0
            if mask and not self._assign(item):
                self.unmatched.append(item)

    def pairs(self) -> list[tuple[int, int]]:
        """Each matched item with its option."""
        return [(item, option.bit_length() - 1) for option, item in self._owners.items()]

    def closure(self, item: int) -> tuple[int, int]:
        """The fewest items, this one among them, that use up all of their options; and those."""
        items, options, followed = 1 << item, self._options[item], 0
        while new := options & self._taken & ~followed:
            followed |= new
            for option in bits(new):
                owner = self._owners[1 << option]
                items |= 1 << owner
                options |= self._options[owner]
        return items, options

    def _assign(self, item: int) -> bool:
        if free := self._options[item] & ~self._taken:
            self._owners[free & -free] = item
            self._taken |= free & -free
            return True
        while untried := self._options[item] & ~self._visited:
            option = untried & -untried
            self._visited |= option
            if self._assign(self._owners[option]):
                self._owners[option] = item
                return True
        return False


@lru_cache(maxsize=4096)
def tight_sets(options: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Sets of n items with n options between them, where another item wants one of those."""
    matching = Matching(options)
    closures = {matching.closure(item) for item, mask in enumerate(options) if mask}
    return tuple(
        (items, taken)
        for items, taken in sorted(closures)
        if items.bit_count() == taken.bit_count() > 1
        and any(mask & taken for item, mask in enumerate(options) if not items >> item & 1)
    )


@lru_cache(maxsize=4096)
def transposed(options: tuple[int, ...]) -> tuple[int, ...]:
    items = [0] * len(options)
    for item, mask in enumerate(options):
        for option in bits(mask):
            items[option] |= 1 << item
    return tuple(items)
