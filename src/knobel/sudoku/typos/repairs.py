"""`check`: what is wrong with a mistyped puzzle, and the single changes that would mend it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from knobel.errors import require
from knobel.messages import _
from knobel.progress import Progress
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell, Mark
from knobel.sudoku.position import Candidate, Position, values_in
from knobel.sudoku.search.solving import Engine, Prober, Status, solve
from knobel.sudoku.shape import Shape
from knobel.sudoku.typos.suspects import suspect_clues

# The most easily confused come first.
_LOOK_ALIKES = (
    *("8B", "0D", "EF", "0OQ", "DO", "38", "3B", "68", "56", "5S", "17", "1IL", "27", "2Z", "4A"),
    *("49", "89", "08", "0C", "6G", "CG", "FP", "PR", "MN", "UV", "IJ"),
)
# The kinds of repair, the likeliest first. A lost clue leaves several solutions far more often than
# a wrong one does.
_LOOK_ALIKE, _ADDED, _OTHER_SYMBOL, _MOVED, _REMOVED = range(5)
_MAX_SHORTLISTED = 12


class _Repair(NamedTuple):
    """Repairs sort by likelihood: by their kind, and then by their `rank` within it."""

    kind: int
    rank: int
    changes: list[Candidate]


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckResult:
    """What is wrong with a puzzle, and which single changes would mend it."""

    puzzle: Grid
    """The puzzle as it was given."""
    status: Status
    """unique, multiple, none or timeout, as for `solve`."""
    conflicts: tuple[tuple[Cell, Cell], ...] = ()
    """The pairs of cells that hold the same clue in one unit."""
    repairs: tuple[tuple[Mark, ...], ...] = ()
    """Each is enough to make the solution unique. The likeliest comes first."""
    suspects: tuple[Mark, ...] = ()
    """Clues that cannot all hold, given where no single change helps."""
    open_cells: tuple[Cell, ...] = ()
    """The cells in which the solutions differ."""
    complete: bool = True
    """False if time ran out, so that these lists may lack entries."""

    @property
    def warning(self) -> str | None:
        """What to bear in mind before adding one of the clues that `repairs` offers."""
        if all(self.puzzle[changes[0].cell] for changes in self.repairs):
            return None
        return _(
            "An added clue is only a guess: it picks one of the solutions, and that need not be "
            "the setter's. Compare with the printed puzzle before you take it."
        )


def check(
    grid: Grid,
    *,
    timeout: float | None = None,
    engine: Engine = "auto",
    progress: Progress | None = None,
) -> CheckResult:
    """Decide whether the solution is unique and, if not, look for the typo."""
    require(grid, Grid)
    prober = Prober(grid, timeout=timeout, engine=engine, progress=progress)
    result = solve(grid, timeout=timeout, engine=engine, progress=progress)
    repairs: list[_Repair] = []
    suspects: list[int] = []
    open_cells: set[int] = set()
    complete = False
    with suppress(TimeoutError):
        if result.status == "none":
            repairs.extend(_changed_clues(grid, prober))
            suspects = [] if repairs else suspect_clues(grid, prober)
        elif result.status == "multiple" and result.solution:
            known = _varied_solutions(grid, result.solution.values, prober, open_cells)
            repairs.extend(_repairs_for_several(grid, known, open_cells, prober))
        complete = result.status != "timeout"
    return CheckResult(
        puzzle=grid,
        status=result.status,
        conflicts=result.conflicts,
        repairs=tuple(tuple(grid.mark(*change) for change in it.changes) for it in sorted(repairs)),
        suspects=tuple(grid.mark(cell, grid.values[cell]) for cell in suspects),
        open_cells=tuple(grid.shape.places[cell] for cell in sorted(open_cells)),
        complete=complete,
    )


def shortlist(result: CheckResult) -> list[tuple[Mark, ...]]:
    """The repairs to show. Added clues are often many, and must not crowd out the changed ones."""
    listed: Counter[bool] = Counter()
    repairs = []
    for changes in result.repairs:
        listed[is_added := not result.puzzle[changes[0].cell]] += 1
        if listed[is_added] <= _MAX_SHORTLISTED:
            repairs.append(changes)
    return repairs


def repair_text(puzzle: Grid, changes: Sequence[Mark]) -> str:
    (cell, new), old = changes[0], puzzle[changes[0].cell]
    if len(changes) > 1:
        wording = _("move the {old} in {cell} to {target}")
    elif old and new:
        wording = _("change the {old} in {cell} to {new}")
    else:
        wording = _("remove the {old} in {cell}") if old else _("add {new} in {cell} (a guess)")
    target = puzzle.cell_name(changes[-1].cell)
    return wording.format(old=old, new=new, cell=puzzle.cell_name(cell), target=target)


def _changed(values: bytes, changes: list[Candidate]) -> bytearray:
    changed = bytearray(values)
    for cell, value in changes:
        changed[cell] = value
    return changed


def _changed_clues(grid: Grid, prober: Prober) -> Iterator[_Repair]:
    """For a grid with no solution."""
    clashes = grid.shape.clashes(grid.values)
    for cell, value in enumerate(grid.values):
        # Whatever is done to this clue, the others must have a solution by themselves.
        if not value or not all(cell in pair for pair in clashes):
            continue
        if prober.probe(_changed(grid.values, [(cell, 0)]), 1).solutions:
            options = [_Repair(_REMOVED, 0, [(cell, 0)]), *_slips_of(cell, grid)]
            yield from _that_mend(options, grid, prober)


def _repairs_for_several(
    grid: Grid, solutions: set[bytes], open_cells: set[int], prober: Prober
) -> Iterator[_Repair]:
    """The likeliest are tried first, in case time runs out."""
    # Two symbols that no clue names can always be swapped.
    if len(set(grid.values) - {0}) < grid.size - 2 and not grid.shape.forbidden:
        return
    clues = [cell for cell, value in enumerate(grid.values) if value]
    slips = sorted(slip for cell in clues for slip in _slips_of(cell, grid))
    yield from _that_mend((it for it in slips if it.kind == _LOOK_ALIKE), grid, prober)
    yield from _added_clues(grid, solutions, open_cells, prober)
    yield from _that_mend((it for it in slips if it.kind != _LOOK_ALIKE), grid, prober)


def _slips_of(cell: int, grid: Grid) -> Iterator[_Repair]:
    """The other symbols and the other places that a clue could have, without a clash."""
    value = grid.values[cell]
    position = Position.of(grid.shape, _changed(grid.values, [(cell, 0)]))
    for other in values_in(position.candidates[cell] & ~(1 << (value - 1))):
        likeness = _look_alike_rank(grid.symbols[value - 1], grid.symbols[other - 1])
        kind = _OTHER_SYMBOL if likeness is None else _LOOK_ALIKE
        yield _Repair(kind, likeness or 0, [(cell, other)])
    for neighbour in _neighbours(cell, grid.shape):
        if position.allows(neighbour, value):
            yield _Repair(_MOVED, 0, [(cell, 0), (neighbour, value)])


def _that_mend(options: Iterable[_Repair], grid: Grid, prober: Prober) -> Iterator[_Repair]:
    for option in options:
        if prober.probe(_changed(grid.values, option.changes), 2).solutions == 1:
            yield option


def _look_alike_rank(first: str, second: str) -> int | None:
    """The lower, the more easily the two are confused; None if they do not look alike."""
    if len(first) != len(second):
        # 1 for 11, or 2 for 12.
        return 0 if first in second or second in first else None
    differing = [{one, other} for one, other in zip(first, second, strict=True) if one != other]
    ranks = (rank for rank, group in enumerate(_LOOK_ALIKES) if differing[0] <= set(group))
    return next(ranks, None) if len(differing) == 1 else None


def _neighbours(cell: int, shape: Shape) -> Iterator[int]:
    row, column = shape.places[cell]
    for near in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
        if near != (row, column) and near in shape.cell_at:
            yield shape.cell_at[near]


def _varied_solutions(grid: Grid, first: bytes, prober: Prober, open_cells: set[int]) -> set[bytes]:
    """Enough solutions to show every open cell, which are added to `open_cells`."""
    solutions = {first}
    for cell, given in enumerate(grid.values):
        if given or cell in open_cells:
            continue
        if other := prober.probe(grid.values, 1, excluded=[(cell, first[cell])]).first:
            solutions.add(other)
            open_cells.update(index for index, value in enumerate(other) if value != first[index])
    return solutions


def _added_clues(
    grid: Grid, solutions: set[bytes], open_cells: set[int], prober: Prober
) -> Iterator[_Repair]:
    position = Position.of(grid.shape, grid.values)
    uses = Counter(candidate for solution in solutions for candidate in enumerate(solution))
    for cell in sorted(open_cells):
        # Setters like symmetry, so a clue was most likely lost opposite another.
        rank = 0 if grid.values[-1 - cell] else 1
        for value in values_in(position.candidates[cell]):
            if uses[cell, value] > 1:
                continue
            found = prober.probe(_changed(grid.values, [(cell, value)]), 2)
            if found.solutions == 1:
                yield _Repair(_ADDED, rank, [(cell, value)])
            if found.first and found.first not in solutions:
                solutions.add(found.first)
                uses.update(enumerate(found.first))
