from collections.abc import Callable, Sequence

def instruction_sets() -> list[str]:
    """Those that this processor has, the best first."""

def search(
    box_rows: int,
    box_columns: int,
    values: bytes,
    excluded: Sequence[tuple[int, int]],
    limit: int,
    seconds: float,
    report: Callable[[int], object],
    instruction_set: str,
) -> tuple[int, bytes | None, bool]:
    """Return the number of solutions up to `limit`, the first one, and whether time ran out.

    `excluded` holds (cell, value) pairs. `report` is given the count so far twenty times a
    second, and may raise to stop the search.
    """

def search_each(
    box_rows: int,
    box_columns: int,
    grids: Sequence[bytes],
    limit: int,
    seconds: float,
    seconds_for_all: float,
    report: Callable[[int], object],
    instruction_set: str,
) -> list[tuple[int, bytes | None, bool]]:
    """The same for each grid in turn, but start no other once `seconds_for_all` have passed."""

class Geometry:
    """The table kernel, for any cells and any units of different values, up to 36."""

    def __init__(self, size: int, cell_count: int, units: Sequence[Sequence[int]]) -> None: ...
    def search(
        self,
        values: bytes,
        excluded: Sequence[tuple[int, int]],
        limit: int,
        seconds: float,
        report: Callable[[int], object],
    ) -> tuple[int, bytes | None, bool]:
        """As the module's `search`."""

    def sample(
        self,
        values: bytes,
        excluded: Sequence[tuple[int, int]],
        paths: int,
        seed: int,
        report: Callable[[int], object],
    ) -> float:
        """The natural logarithm of one unbiased estimate of the number of solutions."""

    def find_chains(
        self,
        candidates: bytes,
        family: int,
        form: int,
        source: int,
        budget: int,
        report: Callable[[int], object],
    ) -> bytes:
        """Look for forcing chains, given 64 bits of candidates for each cell.

        kernel/chains/proofs.hpp describes the request and the answer.
        """
