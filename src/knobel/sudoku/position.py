"""Values and candidates as bit masks. Bit k of a cell's mask stands for value k + 1."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

from knobel.sudoku.shape import Shape

# A cell's number and a value.
Candidate = tuple[int, int]


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def values_in(mask: int) -> Iterator[int]:
    return bits(mask << 1)


@dataclass(slots=True)
class Position:
    """The candidates are kept twice: by cell, and as one plane of cells for each value.

    A filled cell has no candidates. `planes` and `placed` are indexed by value.
    """

    shape: Shape
    values: bytearray
    candidates: list[int]
    planes: list[int]
    placed: list[int]

    @classmethod
    def of(cls, shape: Shape, values: bytes | bytearray, struck: Iterable[Candidate] = ()) -> Self:
        size = shape.size
        placed, blocked = [0] * (size + 1), [0] * (size + 1)
        for cell, value in enumerate(values):
            placed[value] |= 1 << cell
            blocked[value] |= shape.peer_masks[cell]
        for cell, value in chain(struck, shape.forbidden):
            blocked[value] |= 1 << cell
        free, placed[0] = placed[0], 0
        planes = [0, *(free & ~cells for cells in blocked[1:])]
        candidates = [0] * len(values)
        for value in range(1, size + 1):
            for cell in bits(planes[value]):
                candidates[cell] |= 1 << (value - 1)
        return cls(shape, bytearray(values), candidates, planes, placed)

    def copy(self) -> Self:
        return type(self)(
            self.shape, self.values[:], self.candidates[:], self.planes[:], self.placed[:]
        )

    def place(self, cell: int, value: int) -> int:
        """Fill a free cell, and return the peers that lost the value."""
        for other in values_in(self.candidates[cell]):
            self.planes[other] ^= 1 << cell
        self.values[cell], self.candidates[cell] = value, 0
        self.placed[value] |= 1 << cell
        affected = self.planes[value] & self.shape.peer_masks[cell]
        self.planes[value] ^= affected
        for peer in bits(affected):
            self.candidates[peer] ^= 1 << (value - 1)
        return affected

    def remove(self, cell: int, value: int) -> None:
        self.candidates[cell] &= ~(1 << (value - 1))
        self.planes[value] &= ~(1 << cell)

    def allows(self, cell: int, value: int) -> bool:
        return bool(self.candidates[cell] >> (value - 1) & 1)

    def is_naked_single(self, cell: int, value: int) -> bool:
        return self.candidates[cell] == 1 << (value - 1)

    def is_hidden_single(self, cell: int, value: int) -> bool:
        masks, plane = self.shape.unit_masks, self.planes[value]
        return any(plane & masks[unit] == 1 << cell for unit in self.shape.units_of[cell])

    def naked_singles(self) -> Iterator[Candidate]:
        for cell, mask in enumerate(self.candidates):
            if mask and not mask & (mask - 1):
                yield cell, mask.bit_length()

    def hidden_singles(self) -> Iterator[Candidate]:
        for value in range(1, len(self.planes)):
            for unit_mask in self.shape.unit_masks:
                places = self.planes[value] & unit_mask
                if places and not places & (places - 1):
                    yield places.bit_length() - 1, value

    def cells_without_candidates(self) -> Iterator[int]:
        for cell, mask in enumerate(self.candidates):
            if not mask and not self.values[cell]:
                yield cell

    def units_without_room(self, value: int) -> list[int]:
        cells = self.planes[value] | self.placed[value]
        return [unit for unit, mask in enumerate(self.shape.unit_masks) if not cells & mask]

    def has_clash(self) -> bool:
        """Are two peers equal, or does a cell hold a value that the rules forbid there?"""
        peers, values = self.shape.peer_masks, self.values
        return any(self.placed[value] & peers[cell] for cell, value in enumerate(values)) or any(
            values[cell] == value for cell, value in self.shape.forbidden
        )

    def is_dead_end(self) -> bool:
        return (
            self.has_clash()
            or next(self.cells_without_candidates(), None) is not None
            or any(map(self.units_without_room, range(1, len(self.planes))))
        )
