"""Rings: the cells and sides that a cell touches, counter-clockwise. Cells count from 0."""

from collections.abc import Iterator, Sequence

MODULE_CELLS = 10

# The sides of the field. In a ring they stand beside the cells.
BOTTOM, RIGHT, TOP, LEFT = SIDES = (-1, -2, -3, -4)
SIDE_WORDS = {BOTTOM: "bottom", RIGHT: "right", TOP: "top", LEFT: "left"}

Ring = tuple[int, ...]
# Two regions that touch, the lower number first.
Edge = tuple[int, int]


def edge(first: int, second: int) -> Edge:
    return (first, second) if first < second else (second, first)


def ring_from(ring: Ring, start: int) -> Ring:
    """The rest of a ring, counter-clockwise from just after `start`."""
    position = ring.index(start)
    return ring[position + 1 :] + ring[:position]


def contacts_of(rings: Sequence[Ring]) -> set[Edge]:
    return {edge(cell, other) for cell, ring in enumerate(rings) for other in ring}


def contacts_due(cell_count: int) -> int:
    return 3 * cell_count + 1


def border_walk(rings: Sequence[Ring]) -> Iterator[tuple[int, int]]:
    """Each (cell, side) met counter-clockwise from the bottom-left corner."""
    cell = next(
        cell for cell, ring in enumerate(rings) if LEFT in ring and _after(ring, LEFT) == BOTTOM
    )
    side = BOTTOM
    yield cell, side
    while (ahead := _after(rings[cell], side)) != BOTTOM:
        cell, side = (cell, ahead) if ahead in SIDES else (ahead, side)
        yield cell, side


def _after(ring: Ring, region: int) -> int:
    return ring[(ring.index(region) + 1) % len(ring)]
