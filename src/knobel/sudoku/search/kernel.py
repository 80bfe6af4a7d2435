"""The adapter for the C++ kernel, which an install without a compiler lacks."""

from time import monotonic

from knobel.batches import Progress
from knobel.sudoku.search.query import Found, Query
from knobel.sudoku.shape import Shape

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


def search_each(
    shape: Shape, grids: list[bytes], limit: int, seconds: float, progress: Progress
) -> list[tuple[int, bytes | None, bool]]:
    return [search(Query(shape, grids[0], limit, monotonic() + seconds, progress))] if grids else []
