"""Signs that something is no Sudoku at all, or that the reader has misunderstood it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.sudoku.shape import Shape

COMMON_SIZES = (4, 6, 9, 12, 16, 25, 36)
_MAX_REFUSALS_WITHOUT_A_PUZZLE = 5
_MAX_LEADING_REFUSALS = 10_000

Entry = TypeVar("Entry")


class NoPuzzleError(KnobelError):
    """What was found is no puzzle, as opposed to a damaged one."""


def is_full_of_clashes(shape: Shape, values: Sequence[object]) -> bool:
    """More than a few typos would cause. A blank is falsy."""
    clashing = {cell for pair in shape.clashes(values) for cell in pair}
    return len(clashing) > shape.size and 2 * len(clashing) > sum(map(bool, values))


def without_a_flood(entries: Iterable[Entry | KnobelError]) -> Iterator[Entry | KnobelError]:
    """A file that holds no puzzle gets one refusal, unless it is a few damaged puzzles."""
    rest = iter(entries)
    refusals: list[KnobelError] = []
    for entry in rest:
        if not isinstance(entry, KnobelError):
            yield from refusals[1:]
            yield entry
            yield from rest
            return
        if not refusals:
            yield entry
        refusals.append(entry)
        if len(refusals) > _MAX_LEADING_REFUSALS:
            cause = _("None of the first {limit} entries is a puzzle, so the rest is not read.")
            yield KnobelError(cause.format(limit=_MAX_LEADING_REFUSALS), entry.place)
            return
    are_damaged_puzzles = not any(isinstance(refusal, NoPuzzleError) for refusal in refusals)
    if are_damaged_puzzles and len(refusals) <= _MAX_REFUSALS_WITHOUT_A_PUZZLE:
        yield from refusals[1:]
