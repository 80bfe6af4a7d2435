"""The one question that both engines answer."""

from typing import NamedTuple

from knobel.progress import Progress
from knobel.sudoku.shape import Shape


class Query(NamedTuple):
    """How many solutions, up to `limit`, avoid the `excluded` (cell, value) pairs?"""

    shape: Shape
    values: bytes
    limit: int
    # On the clock of time.monotonic.
    deadline: float
    progress: Progress
    excluded: tuple[tuple[int, int], ...] = ()


class Found(NamedTuple):
    solutions: int
    first: bytes | None
    timed_out: bool
