"""`dedupe`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from knobel.errors import each_required
from knobel.messages import _
from knobel.progress import Progress, ignore_progress
from knobel.sudoku.duplicates.canonical_forms import fingerprint
from knobel.sudoku.grid import Grid
from knobel.sudoku.search.solving import SolveResult, solve

# A 4x4 has only two essentially different solutions, and a 6x6 has 49.
_MAX_SIZE_WITH_FEW_SOLUTIONS = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class DedupeResult:
    """What `puzzle` repeats. Each other field is the first such position, from 0, or None.

    `duplicate_of` and `same_solution_as` point into the puzzles themselves, and `in_archive` and
    `solution_in_archive` into the archive. Solutions are compared where a puzzle has only one.
    """

    puzzle: Grid
    duplicate_of: int | None
    same_solution_as: int | None
    in_archive: int | None
    solution_in_archive: int | None

    @property
    def is_new(self) -> bool:
        """Whether the puzzle repeats neither an earlier one nor one in the archive."""
        return self.duplicate_of is None and self.in_archive is None


class Fingerprints(NamedTuple):
    puzzle: bytes
    solution: bytes | None
    timed_out: bool


def dedupe(
    grids: Iterable[Grid],
    *,
    against: Iterable[Grid] = (),
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[DedupeResult]:
    """Lazily say of each puzzle whether it repeats an earlier one, or one in the archive `against`.

    Renaming symbols, transposing, and reordering bands, stacks and their lines make no difference.
    A solution that takes longer than `timeout` is not compared. `progress` may raise to cancel.
    """
    register, progress = Register(), progress or ignore_progress
    for position, grid in enumerate(each_required(against, Grid)):
        register.archive(fingerprints_of(grid, timeout=timeout, progress=progress), position)
    for position, grid in enumerate(each_required(grids, Grid)):
        yield register.add(
            grid, fingerprints_of(grid, timeout=timeout, progress=progress), position
        )


def fingerprints_of(grid: Grid, *, timeout: float | None, progress: Progress) -> Fingerprints:
    progress(0)
    return _fingerprints(solve(grid, timeout=timeout, progress=progress))


def _fingerprints(result: SolveResult) -> Fingerprints:
    puzzle, solution = result.puzzle, result.solution if result.status == "unique" else None
    return Fingerprints(
        fingerprint(puzzle.shape, puzzle.values),
        fingerprint(puzzle.shape, solution.values) if solution else None,
        result.status == "timeout",
    )


class Register:
    """Remembers where each puzzle and each solution was first seen."""

    def __init__(self) -> None:
        self._puzzles: dict[bytes, int] = {}
        self._solutions: dict[bytes | None, int] = {}
        self._archived_puzzles: dict[bytes, int] = {}
        self._archived_solutions: dict[bytes | None, int] = {}

    def archive(self, prints: Fingerprints, position: int) -> None:
        self._archived_puzzles.setdefault(prints.puzzle, position)
        if prints.solution:
            self._archived_solutions.setdefault(prints.solution, position)

    def add(self, grid: Grid, prints: Fingerprints, position: int) -> DedupeResult:
        result = DedupeResult(
            puzzle=grid,
            duplicate_of=self._puzzles.get(prints.puzzle),
            same_solution_as=self._solutions.get(prints.solution),
            in_archive=self._archived_puzzles.get(prints.puzzle),
            solution_in_archive=self._archived_solutions.get(prints.solution),
        )
        self._puzzles.setdefault(prints.puzzle, position)
        if prints.solution:
            self._solutions.setdefault(prints.solution, position)
        return result


class RepeatWarnings:
    """For the puzzles of one booklet or book, in their order."""

    def __init__(self) -> None:
        self._register = Register()
        self._names: list[str] = []

    def warning(self, result: SolveResult, name: str) -> str | None:
        found = self._register.add(result.puzzle, _fingerprints(result), len(self._names))
        self._names.append(name)
        if found.duplicate_of is not None:
            text = _("{name} is the same puzzle as {earlier}, perhaps in disguise.")
            return text.format(name=name, earlier=self._names[found.duplicate_of])
        if found.same_solution_as is not None and result.puzzle.size > _MAX_SIZE_WITH_FEW_SOLUTIONS:
            text = _("{name} has the same solution as {earlier}, perhaps in disguise.")
            return text.format(name=name, earlier=self._names[found.same_solution_as])
        return None
