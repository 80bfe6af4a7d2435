"""The adapter for the C++ kernel, which an install without a compiler lacks."""

import os
from functools import cache
from time import monotonic

from knobel.batches import CHUNK_SECONDS
from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.progress import Progress
from knobel.sudoku.search.query import Found, Query
from knobel.sudoku.shape import Shape

try:
    from knobel._kernel import instruction_sets
    from knobel._kernel import search as _search
    from knobel._kernel import search_each as _search_each
except ImportError:
    AVAILABLE = False
else:
    AVAILABLE = True

MAX_SIZE = 16
MAX_LIMIT = 2**64 - 1


@cache
def instruction_set() -> str:
    """The best that the processor has, unless KNOBEL_INSTRUCTION_SET names another."""
    supported = instruction_sets()
    chosen = os.environ.get("KNOBEL_INSTRUCTION_SET") or supported[0]
    if chosen not in supported:
        cause = _("KNOBEL_INSTRUCTION_SET is {text}, but this processor has only {names}.")
        raise KnobelError(cause.format(text=quoted(chosen), names=", ".join(supported)))
    return chosen


def search(query: Query) -> Found:
    return Found(
        *_search(
            query.shape.box_rows,
            query.shape.box_columns,
            query.values,
            query.excluded,
            min(query.limit, MAX_LIMIT),
            query.deadline - monotonic(),
            query.progress,
            instruction_set(),
        )
    )


def search_each(
    shape: Shape, grids: list[bytes], limit: int, seconds: float, progress: Progress
) -> list[tuple[int, bytes | None, bool]]:
    """The fields of `Found` for the first grid, and for the next ones while that is quick."""
    return _search_each(
        shape.box_rows,
        shape.box_columns,
        grids,
        min(limit, MAX_LIMIT),
        seconds,
        CHUNK_SECONDS,
        progress,
        instruction_set(),
    )
