"""`generate`."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING

from knobel.batches import ordered_map
from knobel.progress import Progress
from knobel.sudoku.generator.symmetry import Symmetry
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import Level

if TYPE_CHECKING:
    from concurrent.futures import Executor


def generate(
    *,
    size: int | None = None,
    box: str | Sequence[int] | None = None,
    symbols: str | Sequence[str] | None = None,
    level: Level | None = None,
    technique: str | None = None,
    symmetry: Symmetry = "half-turn",
    minimal: bool = False,
    answer_cells: bool = False,
    count: int = 1,
    seed: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Grid]:
    """Lazily make puzzles with exactly one solution, the same ones for the same seed.

    The default is an easy Hexadoku. An order that cannot be met raises KnobelError, and a puzzle
    that takes longer than `timeout` raises TimeoutError. Without an executor, `progress` is called
    often, and may raise to cancel.
    """
    from knobel.sudoku.generator.attempts import make
    from knobel.sudoku.generator.options import checked_order

    order = checked_order(
        size=size,
        box=box,
        symbols=symbols,
        level=level,
        technique=technique,
        symmetry=symmetry,
        minimal=minimal,
        answer_cells=answer_cells,
    )
    work = partial(make, order, random_seed() if seed is None else seed, timeout)
    numbers = range(1, count + 1)
    if executor is None:
        return (work(number, progress).puzzle for number in numbers)
    return (made.puzzle for made in ordered_map(work, numbers, executor))


def random_seed() -> int:
    return SystemRandom().getrandbits(64)
