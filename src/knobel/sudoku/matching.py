"""Items that each take a different option. Subsets and fish are the tight spots of such a matching.

Trying all subsets would take exponential time on large grids; following a matching does not.
"""

from collections.abc import Sequence
from functools import lru_cache

# Masks of items, each with the mask of their options.
TightSets = tuple[tuple[int, int], ...]


class Matching:
    """`options` holds one mask for each item. Items with no option take no part."""

    def __init__(self, options: Sequence[int]) -> None:
        self._options = options
        self._owners: dict[int, int] = {}
        self._closures: dict[int, tuple[int, int]] = {}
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
            owner = self._owners[new & -new]
            if owner in self._closures:
                more_items, more_options = self._closures[owner]
                followed |= more_options
            else:
                more_items, more_options = 1 << owner, self._options[owner]
                followed |= new & -new
            items |= more_items
            options |= more_options
        self._closures[item] = items, options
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
def tight_sets(options: tuple[int, ...], *, of_options: bool = False) -> TightSets:
    """Sets of n > 1 items with n options between them, where another item wants one of those.

    With `of_options`, the two swap roles. That takes no work if no set is contested at all.
    """
    sets = _contested(options)
    if of_options and sets:
        sets = _contested(transposed(options))
    return tuple(it for it in sets if it[0].bit_count() == it[1].bit_count() > 1)


@lru_cache(maxsize=4096)
def _contested(options: tuple[int, ...]) -> TightSets:
    matching = Matching(options)
    closures = {matching.closure(item) for item, mask in enumerate(options) if mask}
    return tuple(
        (items, taken)
        for items, taken in (sorted(closures) if len(closures) > 1 else ())
        if any(mask & taken for item, mask in enumerate(options) if not items >> item & 1)
    )


def transposed(options: tuple[int, ...]) -> tuple[int, ...]:
    items = [0] * len(options)
    for item, mask in enumerate(options):
        while mask:
            option = mask.bit_length() - 1
            items[option] |= 1 << item
            mask ^= 1 << option
    return tuple(items)
