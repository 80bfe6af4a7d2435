"""The adapter for the second C++ kernel, which works from any shape's tables."""

from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING

from knobel.progress import Progress
from knobel.sudoku.search.kernel import MAX_LIMIT
from knobel.sudoku.search.query import Found, Query
from knobel.sudoku.shape import Shape

if TYPE_CHECKING:
    from knobel._kernel import Geometry


def search(query: Query) -> Found:
    limit, seconds = min(query.limit, MAX_LIMIT), query.deadline - monotonic()
    geometry, excluded = geometry_of(query.shape), query.excluded + query.shape.forbidden
    return Found(*geometry.search(query.values, excluded, limit, seconds, query.progress))


def sample(shape: Shape, values: bytes, paths: int, seed: int, *, progress: Progress) -> float:
    """The natural logarithm of one unbiased estimate of the number of solutions."""
    return geometry_of(shape).sample(values, shape.forbidden, paths, seed, progress)


@lru_cache(maxsize=16)
def geometry_of(shape: Shape) -> "Geometry":
    from knobel._kernel import Geometry

    return Geometry(shape.size, shape.cell_count, shape.units + shape.short_units)
