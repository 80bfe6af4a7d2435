"""`estimate`: the number of solutions, where there are too many to count."""

import math
import random
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING, SupportsFloat

from knobel.batches import BulkWork, chunks_here, chunks_on, flattened, one_by_one
from knobel.errors import KnobelError, require, require_whole_numbers
from knobel.messages import _
from knobel.progress import Progress, ignore_progress
from knobel.sudoku.grid import Grid
from knobel.sudoku.search import kernel, table_kernel
from knobel.sudoku.search.solving import count

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Does the work for each seed, wherever it likes, and yields the outcomes in order.
Spread = Callable[[BulkWork[int, float], Iterable[int]], Generator[list[float], None, None]]

DEFAULT_SECONDS = 10.0
# Random guesses seldom reach one of so few solutions, and counting them is quick.
_EXACT_LIMIT = 1000
_PATHS_PER_ROUND = 128
# The error comes from the spread between rounds. A number of samples is shared among many.
_MIN_ROUNDS = 2
_ROUNDS_FOR_FEW_SAMPLES = 32
_MAX_SAMPLES = 10**9


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """About how many solutions a puzzle has."""

    value: Decimal
    """The estimate. It can be too large for a float."""
    relative_error: float | None
    """One standard error, as a fraction. 0 if counted exactly; None for a mere lower bound."""
    samples: int
    """How many times the grid was filled at random. 0 if the solutions were counted."""

    def __str__(self) -> str:
        return f"{self.value:.2e}".replace("e+", "e") if self.samples else str(self.value)


@dataclass(frozen=True)
class Effort:
    seconds: float | None = None
    samples: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and self.samples is not None:
            raise KnobelError(_("Give either a time or a number of samples, not both."))
        require_whole_numbers(samples=self.samples)
        seconds = self.seconds or 0
        if not (isinstance(seconds, SupportsFloat) and 0 <= seconds < math.inf):
            raise KnobelError(_("The time must be a number of seconds, 0 or more."))
        if self.samples is not None and not _MIN_ROUNDS <= self.samples <= _MAX_SAMPLES:
            cause = _("An estimate takes from {fewest} to {most} samples.")
            raise KnobelError(cause.format(fewest=_MIN_ROUNDS, most=_MAX_SAMPLES))


def estimate(
    grid: Grid,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Estimate:
    """Estimate the number of solutions without bias, from random ways to fill the grid.

    It samples for `seconds` (10 by default), or takes a number of `samples`; then a `seed` makes
    the result repeatable. Fewer than 1,000 solutions are counted exactly.
    """
    require(grid, Grid)
    report = progress or ignore_progress
    in_order = chunks_here if executor is None else partial(chunks_on, executor)
    spread = partial(in_order, progress=report)
    return estimate_with(spread, grid, Effort(seconds, samples, seed), report)


def estimate_with(spread: Spread, grid: Grid, effort: Effort, progress: Progress) -> Estimate:
    seconds, samples = effort.seconds, effort.samples
    deadline = monotonic() + (DEFAULT_SECONDS if seconds is None else seconds)
    counted = count(grid, limit=_EXACT_LIMIT, progress=progress)
    if counted.complete:
        return Estimate(value=Decimal(counted.count), relative_error=0.0, samples=0)
    if not kernel.AVAILABLE:
        raise KnobelError(_("An estimate needs the C++ kernel, which this install lacks."))
    paths, seeds = _PATHS_PER_ROUND, _seeds(effort.seed)
    if samples is not None:
        paths = min(paths, math.ceil(samples / _ROUNDS_FOR_FEW_SAMPLES))
        seeds, deadline = islice(seeds, math.ceil(samples / paths)), math.inf
    work = one_by_one(partial(table_kernel.sample, grid.shape, grid.values, paths))
    rounds = _Rounds()
    with closing(flattened(spread(work, seeds))) as logarithms:
        for logarithm in logarithms:
            rounds.add(Decimal(logarithm).exp())
            # A round can be too short for the kernel to report from.
            progress(0)
            if rounds.count >= _MIN_ROUNDS and monotonic() >= deadline:
                break
    return rounds.estimate(paths)


@dataclass
class _Rounds:
    """Running sums of independent estimates."""

    count: int = 0
    total: Decimal = Decimal(0)
    squares: Decimal = Decimal(0)

    def add(self, value: Decimal) -> None:
        self.count += 1
        self.total += value
        self.squares += value**2

    def estimate(self, paths: int) -> Estimate:
        mean, samples = self.total / self.count, self.count * paths
        if not mean:
            return Estimate(value=Decimal(_EXACT_LIMIT), relative_error=None, samples=samples)
        relative_variance = max(float(self.squares / self.count / mean**2) - 1, 0)
        error = math.sqrt(relative_variance / (self.count - 1))
        return Estimate(value=mean, relative_error=error, samples=samples)


def _seeds(seed: int | None) -> Iterator[int]:
    return iter(partial(random.Random(seed).getrandbits, 64), None)
