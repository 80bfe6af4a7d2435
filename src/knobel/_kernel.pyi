from collections.abc import Callable, Sequence

def search(
    box_rows: int,
    box_columns: int,
    values: bytes,
    excluded: Sequence[tuple[int, int]],
    limit: int,
    seconds: float,
    report: Callable[[int], object],
) -> tuple[int, bytes | None, bool]:
    """Return the number of solutions up to `limit`, the first one, and whether time ran out.

    `excluded` holds (cell, value) pairs. `report` is given the count so far twenty times a
    second, and may raise to stop the search.
    """
