"""`generate`."""

from collections.abc import Iterator
from random import Random

from knobel.maze.generator.modules import random_module
from knobel.maze.geometry.rings import MODULE_CELLS
from knobel.maze.layout import check_cell_count
from knobel.maze.puzzle import Puzzle


def generate(
    *, cells: int = MODULE_CELLS, count: int = 1, seed: int | None = None
) -> Iterator[Puzzle]:
    """Lazily make modules (10 cells) or pencil mazes, the same ones for the same seed."""
    check_cell_count(cells)
    # As text, since Random takes -1 and 1 for the same seed.
    rng = Random(None if seed is None else str(seed))
    if cells == MODULE_CELLS:
        return (random_module(rng) for _number in range(count))
    # Only here, because the app also runs where shapely does not.
    from knobel.maze.generator.pencil_mazes import random_pencil_maze

    return (random_pencil_maze(cells, rng) for _number in range(count))
