"""Stands in for the extension module `knobel._kernel`, and calls its WebAssembly build."""

from array import array
from collections.abc import Callable, Sequence
from itertools import chain
from math import inf
from time import monotonic

# The worker's script provides this module.
import knobel_host  # type: ignore[import-not-found]

_Found = tuple[int, bytes | None, bool]
_Report = Callable[[int], object]

# The greatest that a JavaScript number counts up to.
_MAX_LIMIT = 2**53 - 1
_SECONDS_BETWEEN_REPORTS = 0.05


def instruction_sets() -> list[str]:
    return ["baseline"]


def search(
    box_rows: int,
    box_columns: int,
    values: bytes,
    excluded: Sequence[tuple[int, int]],
    limit: int,
    seconds: float,
    report: _Report,
    instruction_set: str,
) -> _Found:
    return _search("search", (box_rows, box_columns), values, excluded, limit, seconds, report)


def search_each(
    box_rows: int,
    box_columns: int,
    grids: Sequence[bytes],
    limit: int,
    seconds: float,
    seconds_for_all: float,
    report: _Report,
    instruction_set: str,
) -> list[_Found]:
    end = monotonic() + seconds_for_all
    found = []
    for values in grids:
        found.append(
            search(box_rows, box_columns, values, (), limit, seconds, report, instruction_set)
        )
        if monotonic() >= end:
            break
    return found


class Geometry:
    def __init__(self, size: int, cell_count: int, units: Sequence[Sequence[int]]) -> None:
        self._tables = _flat([(size, cell_count), *((len(unit), *unit) for unit in units)])

    def search(
        self,
        values: bytes,
        excluded: Sequence[tuple[int, int]],
        limit: int,
        seconds: float,
        report: _Report,
    ) -> _Found:
        return _search("searchTables", (self._tables,), values, excluded, limit, seconds, report)

    def sample(
        self,
        values: bytes,
        excluded: Sequence[tuple[int, int]],
        paths: int,
        seed: int,
        report: _Report,
    ) -> float:
        arguments = (self._tables, values, _flat(excluded), paths, *divmod(seed, 2**32))
        return float(knobel_host.callKernel("sample", 0, _watch(inf, report), *arguments))

    def find_chains(
        self, candidates: bytes, family: int, form: int, source: int, budget: int, report: _Report
    ) -> bytes:
        arguments = (self._tables, candidates, family, form, source, budget)
        (answer,) = knobel_host.callKernel("findChains", 0, _watch(inf, report), *arguments)
        return bytes(answer.to_bytes())


def _flat(groups: Sequence[Sequence[int]]) -> "array[int]":
    return array("i", chain.from_iterable(groups))


def _search(
    function: str,
    shape: tuple[object, ...],
    values: bytes,
    excluded: Sequence[tuple[int, int]],
    limit: int,
    seconds: float,
    report: _Report,
) -> _Found:
    arguments = (*shape, values, _flat(excluded), float(min(limit, _MAX_LIMIT)))
    watch = _watch(seconds, report)
    count, first, gave_up = knobel_host.callKernel(function, len(values), watch, *arguments)
    return int(count), first.to_bytes() if count else None, gave_up


def _watch(seconds: float, report: _Report) -> Callable[[int], bool]:
    start = monotonic()
    next_report = _SECONDS_BETWEEN_REPORTS

    def may_continue(count: int) -> bool:
        nonlocal next_report
        elapsed = monotonic() - start
        if elapsed >= next_report:
            next_report = elapsed + _SECONDS_BETWEEN_REPORTS
            report(count)
        return elapsed < seconds

    return may_continue
