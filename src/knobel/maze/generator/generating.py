"""`generate`."""

from collections.abc import Iterator
from functools import partial
from random import Random

from knobel.maze.layout import MODULE_CELLS, check_cell_count
from knobel.maze.puzzle import Puzzle


def generate(
    *, cells: int = MODULE_CELLS, count: int = 1, seed: int | None = None
) -> Iterator[Puzzle]:
    """Lazily make modules (10 cells) or pencil mazes, the same ones for the same seed."""
    from knobel.maze.generator.modules import random_module
    from knobel.maze.generator.pencil_mazes import random_pencil_maze

    check_cell_count(cells)
    # As text, since Random takes -1 and 1 for the same seed.
    rng = Random(None if seed is None else str(seed))
    make = random_module if cells == MODULE_CELLS else partial(random_pencil_maze, cells)
    return (make(rng) for _number in range(count))
