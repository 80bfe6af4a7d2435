"""The adapter for the C++ kernel, which an install without a compiler lacks."""

from time import monotonic

from knobel.sudoku.search.query import Found, Query

try:
    from knobel._kernel import search as _search
except ImportError:
    AVAILABLE = False
else:
    AVAILABLE = True

MAX_SIZE = 16
_MAX_LIMIT = 2**64 - 1


def search(query: Query) -> Found:
    return Found(
        *_search(
            query.shape.box_rows,
            query.shape.box_columns,
            query.values,
            query.excluded,
            min(query.limit, _MAX_LIMIT),
            query.deadline - monotonic(),
            query.progress,
        )
    )
