"""The adapter for python-sat: any size, and any shape that has units."""

from collections.abc import Iterator
from time import monotonic

from pysat.solvers import Solver

from knobel.sudoku.search.query import Found, Query
from knobel.sudoku.shape import Unit

# Its built-in "at most one" saves millions of clauses on a sparse 36x36.
_SOLVER = "minicard"
# A running solver sees neither the clock nor Ctrl-C, so it runs in short slices.
_CONFLICTS_PER_SLICE = 1000

# A variable's number for each (cell, value) that is still possible.
Variables = dict[tuple[int, int], int]


def search(query: Query) -> Found:
    if query.shape.clashes(query.values) or any(
        query.values[cell] == value for cell, value in query.excluded
    ):
        return Found(0, None, timed_out=False)
    variables = _variables(query)
    if not all(_has_room(unit, query, variables) for unit in query.shape.units):
        return Found(0, None, timed_out=False)
    with Solver(name=_SOLVER) as solver:
        for group in _exactly_one_groups(query, variables):
            solver.add_clause(group)
            solver.add_atmost(group, 1)
        return _enumerate(solver, query, variables)


def _variables(query: Query) -> Variables:
    values, excluded = query.values, set(query.excluded)
    taken: list[set[int]] = [set() for _value in values]
    for unit in query.shape.units:
        present = {values[cell] for cell in unit}
        for cell in unit:
            taken[cell] |= present
    possible = (
        (cell, value)
        for cell, given in enumerate(values)
        if not given
        for value in range(1, query.shape.size + 1)
        if value not in taken[cell] and (cell, value) not in excluded
    )
    return {candidate: number for number, candidate in enumerate(possible, 1)}


def _has_room(unit: Unit, query: Query, variables: Variables) -> bool:
    """Can the open cells all take different values? SAT solvers are very slow to see that not."""
    all_values = range(1, query.shape.size + 1)
    holders: dict[int, int] = {}

    def assign(cell: int, visited: set[int]) -> bool:
        options = [value for value in all_values if (cell, value) in variables]
        for value in sorted(options, key=holders.__contains__):
            if value not in visited:
                visited.add(value)
                if value not in holders or assign(holders[value], visited):
                    holders[value] = cell
                    return True
        return False

    return all(assign(cell, set()) for cell in unit if not query.values[cell])


def _exactly_one_groups(query: Query, variables: Variables) -> Iterator[list[int]]:
    """Each open cell takes one value, and each value missing from a unit takes one cell."""
    all_values = range(1, query.shape.size + 1)
    for cell, given in enumerate(query.values):
        if not given:
            yield [number for value in all_values if (number := variables.get((cell, value)))]
    for unit in query.shape.units:
        present = {query.values[cell] for cell in unit}
        for value in all_values:
            if value not in present:
                yield [number for cell in unit if (number := variables.get((cell, value)))]


def _enumerate(solver: Solver, query: Query, variables: Variables) -> Found:
    candidates = list(variables)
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
            first = first or _filled(query.values, [candidates[number - 1] for number in chosen])
            if count == query.limit or not chosen:
                return Found(count, first, timed_out=False)
            solver.add_clause([-number for number in chosen])
        if monotonic() >= query.deadline:
            return Found(count, first, timed_out=True)
        query.progress(count)


def _filled(values: bytes, placements: list[tuple[int, int]]) -> bytes:
    solution = bytearray(values)
    for cell, value in placements:
        solution[cell] = value
    return bytes(solution)
