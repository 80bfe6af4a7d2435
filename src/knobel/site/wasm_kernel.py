"""Stands in for the extension module `knobel._kernel`, and calls its WebAssembly build."""

from array import array
from collections.abc import Callable, Sequence
from itertools import chain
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
    arguments = (box_rows, box_columns, values, _flat(excluded), float(min(limit, _MAX_LIMIT)))
    return _call("search", arguments, len(values), seconds, report)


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


def _flat(pairs: Sequence[tuple[int, int]]) -> "array[int]":
    return array("i", chain.from_iterable(pairs))


def _call(
    name: str, arguments: tuple[object, ...], cells: int, seconds: float, report: _Report
) -> _Found:
    start = monotonic()
    next_report = _SECONDS_BETWEEN_REPORTS

    def may_continue(count: int) -> bool:
        nonlocal next_report
        elapsed = monotonic() - start
        if elapsed >= next_report:
            next_report = elapsed + _SECONDS_BETWEEN_REPORTS
            report(count)
        return elapsed < seconds

    count, first, gave_up = knobel_host.callKernel(name, cells, may_continue, *arguments)
    return int(count), first.to_bytes() if count else None, gave_up
