"""What follows from assuming a candidate, by singles alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from knobel.sudoku.position import Candidate, Position, bits, values_in

# Each assumption takes one bit in every mask, so this bounds the memory on sparse, large grids.
_MAX_ASSUMPTIONS = 4096


class Alternatives(NamedTuple):
    """Candidates of which exactly one is true: a cell's (`unit` is None) or a value's in a unit."""

    members: tuple[int, ...]
    unit: int | None


@dataclass
class Trace:
    """One assumption, followed until a group is left empty."""

    emptied: Alternatives
    # For each false candidate, the true one that ruled it out.
    false_by: dict[int, int] = field(default_factory=dict)
    # For each true candidate, in order, the group in which it was the last.
    true_by: dict[int, Alternatives | None] = field(default_factory=dict)


class Implications:
    """Candidates are numbered. Unless `dynamic`, only groups of two make a candidate true."""

    def __init__(self, position: Position, *, dynamic: bool, one_value: bool = False) -> None:
        self.dynamic = dynamic
        self.candidates = [
            (cell, value)
            for cell, mask in enumerate(position.candidates)
            for value in values_in(mask)
        ]
        numbers = {candidate: number for number, candidate in enumerate(self.candidates)}
        groups: dict[tuple[int, ...], Alternatives] = {}
        for cell, mask in enumerate(() if one_value else position.candidates):
            members = tuple([numbers[cell, value] for value in values_in(mask)])
            groups[members] = Alternatives(members, None)
        for value, plane in enumerate(position.planes):
            for unit, mask in enumerate(position.shape.unit_masks):
                members = tuple([numbers[cell, value] for cell in bits(plane & mask)])
                groups.setdefault(members, Alternatives(members, unit))
        self.groups = [group for members, group in groups.items() if len(members) > 1]
        self.groups_of: list[list[Alternatives]] = [[] for _candidate in self.candidates]
        for group in self.groups:
            for member in group.members:
                self.groups_of[member].append(group)
        # Candidates of which at most one is true, and maybe none.
        self._rivals = [] if position.shape.is_plain else list(_short_groups(position, numbers))
        self._rivals_of = [[group.members for group in groups] for groups in self.groups_of]
        for members in self._rivals:
            for member in members:
                self._rivals_of[member].append(members)

    def failures(self) -> Iterator[list[int]]:
        """The assumptions that empty a group, round by round.

        All are followed at once: bit k of `true[n]` says that assumption k makes candidate n true.
        """
        assumed = sorted(range(len(self.candidates)), key=self._freedom)[:_MAX_ASSUMPTIONS]
        undecided = (1 << len(assumed)) - 1
        true, possible = [0] * len(self.candidates), [undecided] * len(self.candidates)
        for bit, number in enumerate(assumed):
            true[number] = 1 << bit
        groups = [group.members for group in self.groups]
        while True:
            for members in groups + self._rivals:
                once = twice = 0
                for member in members:
                    twice |= once & true[member]
                    once |= true[member]
                untouched = ~once
                for member in members:
                    possible[member] &= untouched | (
                        true[member] & ~twice if twice else true[member]
                    )
            before, survivors = true[:], undecided
            for members in groups:
                once = twice = 0
                for member in members:
                    twice |= once & possible[member]
                    once |= possible[member]
                survivors &= once
                if (self.dynamic or len(members) == 2) and (alone := once ^ twice):
                    for member in members:
                        true[member] |= possible[member] & alone
            yield [assumed[bit] for bit in bits(undecided ^ survivors)]
            undecided = survivors
            if all(not (old ^ new) & undecided for old, new in zip(before, true, strict=True)):
                return

    def trace(self, assumption: int) -> Trace | None:
        false_by: dict[int, int] = {}
        true_by: dict[int, Alternatives | None] = {assumption: None}
        queue = [assumption]
        for cause in queue:
            lost = [
                member
                for members in self._rivals_of[cause]
                for member in members
                if member != cause and false_by.setdefault(member, cause) == cause
            ]
            for group in dict.fromkeys(
                group for member in lost for group in self.groups_of[member]
            ):
                left = [member for member in group.members if member not in false_by]
                if not left:
                    return Trace(group, false_by, true_by)
                is_forced = len(left) == 1 and (self.dynamic or len(group.members) == 2)
                if is_forced and left[0] not in true_by:
                    true_by[left[0]] = group
                    queue.append(left[0])
        return None

    def _freedom(self, number: int) -> int:
        return sum(len(group.members) for group in self.groups_of[number])


def _short_groups(position: Position, numbers: dict[Candidate, int]) -> Iterator[tuple[int, ...]]:
    for unit in position.shape.short_units:
        for value in range(1, position.shape.size + 1):
            members = [numbers[cell, value] for cell in unit if position.allows(cell, value)]
            if len(members) > 1:
                yield tuple(members)
