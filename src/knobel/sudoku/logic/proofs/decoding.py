"""A chain's proof as data, read from the numbers that kernel/chains/proofs.hpp writes."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, Self

from knobel.sudoku.position import Candidate
from knobel.sudoku.shape import Shape


class Family(IntEnum):
    """What a chain may use, the simplest first."""

    STATIC = 0
    MULTIPLE = 1
    DYNAMIC = 2
    PLUS = 3
    # The rest have inner chains, of the family that they are named for.
    INNER_STATIC = 4
    INNER_MULTIPLE = 5
    INNER_DYNAMIC = 6
    INNER_PLUS = 7
    INNER_INNER_STATIC = 8
    INNER_INNER_MULTIPLE = 9
    INNER_INNER_DYNAMIC = 10


class Form(IntEnum):
    CONTRADICTION = 0
    GROUP_CASES = 1
    TRUE_OR_FALSE = 2


class Cause(IntEnum):
    ASSUMED = 0
    EXCLUDED = 1
    LAST_IN_GROUP = 2
    LOCKED = 3
    HIDDEN_PAIR = 4
    NAKED_PAIR = 5
    X_WING = 6
    INNER_CHAIN = 7


class Lead(NamedTuple):
    """Where a proof starts and what it shows, in the kernel's numbers."""

    form: int
    source: int
    target: int
    complexity: int

    @classmethod
    def refuting(cls, shape: Shape, candidate: Candidate) -> Self:
        false = 2 * (candidate[0] * shape.size + candidate[1] - 1)
        return cls(Form.CONTRADICTION, false + 1, false, 0)


class Claim(NamedTuple):
    cell: int
    value: int
    is_true: bool

    @property
    def candidate(self) -> Candidate:
        return self.cell, self.value


class CandidateGroup(NamedTuple):
    """The candidates of `cell`, or else the places of `value` in `unit`."""

    cell: int | None = None
    unit: int | None = None
    value: int | None = None


class Deduction(NamedTuple):
    """`parents` are earlier deductions of the same branch.

    `groups` has a single's group, or a pattern's bases and then as many covers: each base holds
    one true candidate, and all their candidates lie in the covers. `inner` is an encoded proof.
    """

    claim: Claim
    cause: Cause
    parents: tuple[int, ...]
    groups: tuple[CandidateGroup, ...] = ()
    inner: bytes = b""


Branch = tuple[Deduction, ...]


class Proof(NamedTuple):
    """Each branch begins with its assumption, and ends in the target or in a contradiction.

    With `Form.GROUP_CASES`, there is a branch for each candidate that is left in `group`.
    """

    family: Family
    form: Form
    group: CandidateGroup | None
    target: Claim
    complexity: int
    branches: tuple[Branch, ...]


class Answer(NamedTuple):
    """The leads are the shortest first, and `proof` is the encoded proof of the first."""

    work: int
    leads: list[Lead]
    proof: bytes

    @property
    def complexity(self) -> int:
        return self.leads[0].complexity

    @classmethod
    def of(cls, encoded: bytes) -> Self:
        numbers = memoryview(encoded).cast("i")
        end = 2 + numbers[1]
        leads = [Lead(*numbers[at : at + 4]) for at in range(2, end, 4)]
        return cls(numbers[0], leads, bytes(numbers[end:]))


def decode_proof(shape: Shape, encoded: bytes) -> Proof:
    """Inner proofs stay encoded, since most are never looked at."""
    numbers = memoryview(encoded).cast("i")
    family, form, source, target, complexity = numbers[:5]
    branches, rest = [], numbers[5:]
    while rest:
        lines, rest = _counted(rest)
        branches.append(tuple(_deductions(shape, lines)))
    group = _group(shape, source) if form == Form.GROUP_CASES else None
    claim = claim_of(shape, target)
    return Proof(Family(family), Form(form), group, claim, complexity, tuple(branches))


def claim_of(shape: Shape, literal: int) -> Claim:
    cell, value = divmod(literal >> 1, shape.size)
    return Claim(cell, value + 1, bool(literal & 1))


def _counted(numbers: memoryview) -> tuple[memoryview, memoryview]:
    return numbers[1 : 1 + numbers[0]], numbers[1 + numbers[0] :]


def _deductions(shape: Shape, numbers: memoryview) -> Iterator[Deduction]:
    while numbers:
        claim, cause = claim_of(shape, numbers[0]), Cause(numbers[1])
        parents, numbers = _counted(numbers[2:])
        reason, numbers = _counted(numbers)
        if cause == Cause.INNER_CHAIN:
            yield Deduction(claim, cause, tuple(dict.fromkeys(parents)), inner=bytes(reason))
        else:
            groups = tuple([_group(shape, number) for number in reason])
            yield Deduction(claim, cause, tuple(parents), groups)


def _group(shape: Shape, number: int) -> CandidateGroup:
    if number < shape.cell_count:
        return CandidateGroup(cell=number)
    unit, value = divmod(number - shape.cell_count, shape.size)
    return CandidateGroup(unit=unit, value=value + 1)
