"""`check`: what is wrong with a mistyped puzzle, and the single changes that would mend it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from knobel.messages import _
from knobel.progress import Progress
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell, Mark
from knobel.sudoku.position import Candidate, Position, values_in
from knobel.sudoku.search.solving import Engine, Prober, Status, solve
from knobel.sudoku.typos.suspects import suspect_clues

_LOOK_ALIKES = (
    *("8B", "0D", "EF", "0OQ", "DO", "38", "3B", "68", "56", "5S", "17", "1IL", "27", "2Z", "4A"),
    *("49", "89", "08", "0C", "6G", "CG", "FP", "PR", "MN", "UV", "IJ"),
)
_LOOK_ALIKE, _OTHER_SYMBOL, _MOVED, _REMOVED = range(4)


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckResult:
    """Each of `repairs`, likeliest first, is enough to make the solution unique.

    `suspects` are clues that cannot all hold, given where no single change helps. `open_cells`
    differ between solutions. Unless `complete`, time ran out and these lists may lack entries.
    """

    puzzle: Grid
    status: Status
    conflicts: tuple[tuple[Cell, Cell], ...] = ()
    repairs: tuple[tuple[Mark, ...], ...] = ()
    suspects: tuple[Mark, ...] = ()
    open_cells: tuple[Cell, ...] = ()
    complete: bool = True


def check(
    grid: Grid,
    *,
    timeout: float | None = None,
    engine: Engine = "auto",
    progress: Progress | None = None,
) -> CheckResult:
    """Decide whether the solution is unique and, if not, look for the typo."""
    prober = Prober(grid, timeout=timeout, engine=engine, progress=progress)
    result = solve(grid, timeout=timeout, engine=engine, progress=progress)
    repairs: list[tuple[int, list[Candidate]]] = []
    suspects: list[int] = []
    open_cells: set[int] = set()
    complete = False
    with suppress(TimeoutError):
        if result.status == "none":
            repairs.extend(_changed_clues(grid, prober))
            suspects = [] if repairs else suspect_clues(grid, prober)
        elif result.status == "multiple" and result.solution:
            known = _varied_solutions(grid, result.solution.values, prober, open_cells)
            repairs.extend(_added_clues(grid, known, open_cells, prober))
        complete = result.status != "timeout"
    return CheckResult(
        puzzle=grid,
        status=result.status,
        conflicts=result.conflicts,
        repairs=tuple(
            tuple(grid.mark(*change) for change in changes) for _rank, changes in sorted(repairs)
        ),
        suspects=tuple(grid.mark(cell, grid.values[cell]) for cell in suspects),
        open_cells=tuple(divmod(cell, grid.size) for cell in sorted(open_cells)),
        complete=complete,
    )


def repair_text(puzzle: Grid, changes: Sequence[Mark]) -> str:
    (cell, new), old = changes[0], puzzle[changes[0].cell]
    if len(changes) > 1:
        wording = _("move the {old} in {cell} to {target}")
    elif old and new:
        wording = _("change the {old} in {cell} to {new}")
    else:
        wording = _("remove the {old} in {cell}") if old else _("add {new} in {cell}")
    target = puzzle.cell_name(changes[-1].cell)
    return wording.format(old=old, new=new, cell=puzzle.cell_name(cell), target=target)


def _changed(values: bytes, changes: list[Candidate]) -> bytearray:
    changed = bytearray(values)
    for cell, value in changes:
        changed[cell] = value
    return changed


def _changed_clues(grid: Grid, prober: Prober) -> Iterator[tuple[int, list[Candidate]]]:
    clashes = grid.shape.clashes(grid.values)
    for cell, value in enumerate(grid.values):
        # Whatever is done to this clue, the others must have a solution by themselves.
        if not value or not all(cell in pair for pair in clashes):
            continue
        rest = _changed(grid.values, [(cell, 0)])
        if not prober.probe(rest, 1).solutions:
            continue
        position = Position.of(grid.shape, rest)
        options = [(_REMOVED, [(cell, 0)])]
        for other in values_in(position.candidates[cell]):
            is_alike = _look_alike(grid.symbols[value - 1], grid.symbols[other - 1])
            options.append((_LOOK_ALIKE if is_alike else _OTHER_SYMBOL, [(cell, other)]))
        options += [
            (_MOVED, [(cell, 0), (neighbour, value)])
            for neighbour in _neighbours(cell, grid.size)
            if position.allows(neighbour, value)
        ]
        for rank, changes in options:
            if prober.probe(_changed(grid.values, changes), 2).solutions == 1:
                yield rank, changes


def _look_alike(first: str, second: str) -> bool:
    if len(first) != len(second):
        # 1 for 11, or 2 for 12.
        return first in second or second in first
    differing = [(one, other) for one, other in zip(first, second, strict=True) if one != other]
    return len(differing) == 1 and any(set(differing[0]) <= set(group) for group in _LOOK_ALIKES)


def _neighbours(cell: int, size: int) -> Iterator[int]:
    row, column = divmod(cell, size)
    for near in product((row - 1, row, row + 1), (column - 1, column, column + 1)):
        if near != (row, column) and all(0 <= index < size for index in near):
            yield near[0] * size + near[1]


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
) -> Iterator[tuple[int, list[Candidate]]]:
    # Two symbols that no clue names can always be swapped.
    if len(set(grid.values) - {0}) < grid.size - 2:
        return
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
                yield rank, [(cell, value)]
            if found.first and found.first not in solutions:
                solutions.add(found.first)
                uses.update(enumerate(found.first))
