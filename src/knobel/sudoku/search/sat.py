"""The adapter for python-sat: any size, and any shape that has units."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from time import monotonic

from pysat.solvers import Solver

from knobel.sudoku.matching import Matching
from knobel.sudoku.position import Candidate, Position, values_in
from knobel.sudoku.search.query import Found, Query
from knobel.sudoku.shape import Shape

# Its built-in "at most one" saves millions of clauses on a sparse 36x36.
_SOLVER = "minicard"
# A running solver sees neither the clock nor Ctrl-C, so it runs in short slices.
_CONFLICTS_PER_SLICE = 1000
_NONE = Found(0, None, timed_out=False)


def search(query: Query) -> Found:
    position = Position.of(query.shape, query.values, query.excluded)
    is_excluded = any(query.values[cell] == value for cell, value in query.excluded)
    if is_excluded or position.has_clash():
        return _NONE
    _fill_singles(position)
    if position.is_dead_end() or not _has_room(position):
        return _NONE
    if all(position.values):
        return Found(1, bytes(position.values), timed_out=False)
    candidates = [
        (cell, value) for cell, mask in enumerate(position.candidates) for value in values_in(mask)
    ]
    with Solver(name=_SOLVER) as solver:
        for group in _exactly_one_groups(query.shape, candidates):
            solver.add_clause(group)
            solver.add_atmost(group, 1)
        for group in _at_most_one_groups(query.shape, candidates):
            solver.add_atmost(group, 1)
        return _enumerate(solver, query, bytes(position.values), candidates)


def _fill_singles(position: Position) -> None:
    """Each saves variables and constraints, which take longer to build than to solve."""
    while singles := list(position.naked_singles()) or list(position.hidden_singles()):
        for cell, value in singles:
            if position.allows(cell, value):
                position.place(cell, value)


def _has_room(position: Position) -> bool:
    """Can each unit's open cells take different values? SAT solvers are very slow to see not."""
    units = ([position.candidates[cell] for cell in unit] for unit in position.shape.units)
    return not any(Matching(masks).unmatched for masks in units)


def _exactly_one_groups(shape: Shape, candidates: list[Candidate]) -> list[list[int]]:
    """Each open cell takes one value, and each value missing from a unit takes one cell.

    A candidate's variable is its place in the list, counted from 1.
    """
    by_cell: dict[int, list[int]] = defaultdict(list)
    by_unit_and_value: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, (cell, value) in enumerate(candidates, 1):
        by_cell[cell].append(number)
        for unit in shape.units_of[cell]:
            by_unit_and_value[unit, value].append(number)
    return [*by_cell.values(), *(group for _key, group in sorted(by_unit_and_value.items()))]


def _at_most_one_groups(shape: Shape, candidates: list[Candidate]) -> Iterator[list[int]]:
    numbers = {candidate: number for number, candidate in enumerate(candidates, 1)}
    for unit, value in product(shape.short_units, range(1, shape.size + 1)):
        group = [numbers[cell, value] for cell in unit if (cell, value) in numbers]
        if len(group) > 1:
            yield group


def _enumerate(solver: Solver, query: Query, values: bytes, candidates: list[Candidate]) -> Found:
    count, first = 0, None
    while True:
        solver.conf_budget(_CONFLICTS_PER_SLICE)
        # Without expect_interrupt, python-sat takes over SIGINT and can leave it blocked.
        satisfiable = solver.solve_limited(expect_interrupt=True)
        if satisfiable is False:
            return Found(count, first, timed_out=False)
        if satisfiable:
            chosen = [number for number in solver.get_model() if number > 0]
            count += 1
            first = first or _filled(values, [candidates[number - 1] for number in chosen])
            if count == query.limit:
                return Found(count, first, timed_out=False)
            solver.add_clause([-number for number in chosen])
        if monotonic() >= query.deadline:
            return Found(count, first, timed_out=True)
        query.progress(count)


def _filled(values: bytes, placements: list[Candidate]) -> bytes:
    solution = bytearray(values)
    for cell, value in placements:
        solution[cell] = value
    return bytes(solution)
