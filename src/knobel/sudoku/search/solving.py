"""`solve`, `solve_many` and `count`."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import inf
from time import monotonic
from typing import Literal

from knobel.batches import Progress, ordered_map
from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell
from knobel.sudoku.search import kernel
from knobel.sudoku.search.query import Found, Query

Engine = Literal["auto", "kernel", "sat"]
Status = Literal["unique", "multiple", "none", "timeout"]
Search = Callable[[Query], Found]

DEFAULT_COUNT_LIMIT = 1_000_000
STATUS_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")


@dataclass(frozen=True, slots=True, kw_only=True)
class SolveResult:
    """`solution` is set whenever one was found, even if time ran out afterwards.

    `conflicts` are the pairs of equal clues in one unit. `answer` holds the solution's symbols in
    the grey cells; `answer_unique` says whether every solution agrees, or is None if unknown.
    """

    puzzle: Grid
    status: Status
    solution: Grid | None = None
    conflicts: tuple[tuple[Cell, Cell], ...] = ()
    answer: tuple[str, ...] | None = None
    answer_unique: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class CountResult:
    """Unless `complete`, the search stopped at its limit or timed out, and there may be more."""

    count: int
    complete: bool
    timed_out: bool = False


def solve(
    grid: Grid,
    *,
    timeout: float | None = None,
    engine: Engine = "auto",
    progress: Progress | None = None,
) -> SolveResult:
    """Find a solution, and decide whether it is the only one.

    A long search calls `progress` with the number of solutions so far; raise there to cancel.
    """
    search = _search_for(grid, engine)
    query = Query(grid.shape, grid.values, 2, _deadline(timeout), progress or _ignore)
    found = search(query)
    status = "timeout" if found.timed_out else STATUS_BY_COUNT[found.solutions]
    if found.first is None:
        conflicts = tuple(
            (divmod(first, grid.size), divmod(second, grid.size))
            for first, second in grid.shape.clashes(grid.values)
        )
        return SolveResult(puzzle=grid, status=status, conflicts=conflicts)

    solution = Grid(grid.shape, grid.symbols, found.first, answer_cells=grid.answer_cells)
    if not grid.answer_cells:
        return SolveResult(puzzle=grid, status=status, solution=solution)
    cells = [row * grid.size + column for row, column in grid.answer_cells]
    answer = [(cell, found.first[cell]) for cell in cells]
    answer_unique = None
    if status != "timeout":
        answer_unique = status == "unique" or _holds_in_every_solution(answer, search, query)
    return SolveResult(
        puzzle=grid,
        status=status,
        solution=solution,
        answer=tuple(grid.symbols[value - 1] for _cell, value in answer),
        answer_unique=answer_unique,
    )


def solve_many(
    grids: Iterable[Grid],
    *,
    timeout: float | None = None,
    engine: Engine = "auto",
    executor: Executor | None = None,
) -> Iterator[SolveResult]:
    """Solve lazily and in order, on one core unless given an executor. `timeout` is per puzzle."""
    work = partial(_solve_one, timeout=timeout, engine=engine)
    if executor is None:
        return (work(grid, _ignore) for grid in grids)
    return ordered_map(work, grids, executor)


def count(
    grid: Grid,
    *,
    limit: int = DEFAULT_COUNT_LIMIT,
    timeout: float | None = None,
    engine: Engine = "auto",
    progress: Progress | None = None,
) -> CountResult:
    """Count the solutions, stopping at `limit`."""
    if limit < 1:
        raise KnobelError(_("The limit must be at least 1."))
    query = Query(grid.shape, grid.values, limit, _deadline(timeout), progress or _ignore)
    found = _search_for(grid, engine)(query)
    return CountResult(
        count=found.solutions,
        complete=found.solutions < limit and not found.timed_out,
        timed_out=found.timed_out,
    )


class Prober:
    """Searches variations of one puzzle, all within one timeout."""

    def __init__(
        self,
        grid: Grid,
        *,
        timeout: float | None = None,
        engine: Engine = "auto",
        progress: Progress | None = None,
    ) -> None:
        self._shape = grid.shape
        self._search = _search_for(grid, engine)
        self._deadline = _deadline(timeout)
        self._progress = progress or _ignore

    def probe(
        self,
        values: bytes | bytearray,
        limit: int,
        *,
        excluded: Iterable[tuple[int, int]] = (),
        seconds: float = inf,
    ) -> Found:
        """Running out of `seconds` shows in the result, but past the timeout it raises."""
        self.check_time()
        deadline = min(self._deadline, monotonic() + seconds)
        query = Query(self._shape, bytes(values), limit, deadline, self._progress, tuple(excluded))
        found = self._search(query)
        if found.timed_out and deadline == self._deadline:
            raise TimeoutError
        return found

    def check_time(self) -> None:
        self._progress(0)
        if monotonic() >= self._deadline:
            raise TimeoutError


def _solve_one(
    grid: Grid, progress: Progress, *, timeout: float | None, engine: Engine
) -> SolveResult:
    return solve(grid, timeout=timeout, engine=engine, progress=progress)


def _holds_in_every_solution(
    placements: list[tuple[int, int]], search: Search, query: Query
) -> bool | None:
    for placement in placements:
        if monotonic() >= query.deadline:
            return None
        other = search(query._replace(limit=1, excluded=(placement,)))
        if other.solutions:
            return False
        if other.timed_out:
            return None
    return True


def _search_for(grid: Grid, engine: Engine) -> Search:
    if engine not in ("auto", "kernel", "sat"):
        cause = _("{text} is not an engine. Choose auto, kernel or sat.")
        raise KnobelError(cause.format(text=quoted(engine)))
    if engine != "sat" and kernel.AVAILABLE and grid.size <= kernel.MAX_SIZE:
        return kernel.search
    if engine != "kernel":
        from knobel.sudoku.search import sat

        return sat.search
    if kernel.AVAILABLE:
        cause = _("The kernel solves grids up to 16x16. Choose the engine auto or sat.")
    else:
        cause = _("Knobel was installed without its C++ kernel. Choose the engine auto or sat.")
    raise KnobelError(cause, grid.origin)


def _deadline(timeout: float | None) -> float:
    if timeout is None:
        return inf
    if not timeout >= 0:
        raise KnobelError(_("The timeout must be a number of seconds, 0 or more."))
    return monotonic() + timeout


def _ignore(_count: int) -> None:
    pass
