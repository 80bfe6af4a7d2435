"""All layouts that fit a known border and some known contacts.

Three cells meet at every inner vertex. So with the cells as points and their contacts as edges,
a layout cuts each loop of the border into triangles, using all the inner cells as further points.
Sets of cells are bit masks.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from knobel.maze.geometry.polygons import round_pairs

Loop = tuple[int, ...]
# For each cell, the cells that it touches.
Neighbours = tuple[int, ...]


class Known(NamedTuple):
    """`touching` and `apart` are symmetric. Cells that are in no loop are inner ones."""

    loops: tuple[Loop, ...]
    touching: Neighbours
    apart: Neighbours


def members(cells: int) -> list[int]:
    return [cell for cell in range(cells.bit_length()) if cells >> cell & 1]


def mask_of(cells: Loop | list[int]) -> int:
    return sum(1 << cell for cell in set(cells))


@lru_cache(maxsize=16)
def triangulations(known: Known, limit: int) -> tuple[Neighbours, ...]:
    """At most `limit` of them."""
    drawn = [0] * len(known.touching)
    for loop in known.loops:
        for first, second in round_pairs(loop):
            drawn[first] |= 1 << second
            drawn[second] |= 1 << first
    if any(own & apart for own, apart in zip(drawn, known.apart, strict=True)):
        return ()
    unplaced = mask_of([cell for cell, own in enumerate(drawn) if not own])
    loops = tuple(loop for loop in known.loops if len(loop) > 2)
    return tuple(islice(_filled(known, loops, unplaced, tuple(drawn)), limit))


def _filled(
    known: Known, loops: tuple[Loop, ...], unplaced: int, drawn: Neighbours
) -> Iterator[Neighbours]:
    """Tries each third corner for the triangle on the first side of the first loop."""
    if not _can_still_touch(known, loops, unplaced, drawn):
        return
    if not loops:
        yield from [] if unplaced else [drawn]
        return
    loop, others = loops[0], loops[1:]
    first, second = loop[:2]
    choices = [
        (apex, (loop[1 : position + 1], (first, *loop[position:])))
        for position, apex in enumerate(loop[2:], 2)
    ]
    for apex, parts in choices:
        # A part with two corners is a side of the loop, and needs no new edge.
        ends = [end for end, part in zip((second, first), parts, strict=True) if len(part) > 2]
        if joined := _joined(known, drawn, apex, ends):
            rest = (*(part for part in parts if len(part) > 2), *others)
            yield from _filled(known, rest, unplaced, joined)
    for apex in members(unplaced):
        if joined := _joined(known, drawn, apex, [first, second]):
            rest = ((first, apex, *loop[1:]), *others)
            yield from _filled(known, rest, unplaced ^ 1 << apex, joined)


def _joined(known: Known, drawn: Neighbours, apex: int, ends: list[int]) -> Neighbours | None:
    joined = list(drawn)
    for end in ends:
        if (drawn[apex] | known.apart[apex]) >> end & 1:
            return None
        joined[apex] |= 1 << end
        joined[end] |= 1 << apex
    return tuple(joined)


def _can_still_touch(
    known: Known, loops: tuple[Loop, ...], unplaced: int, drawn: Neighbours
) -> bool:
    """A contact can still be drawn only within a loop, or to a cell that has no place yet."""
    for cell, due in enumerate(known.touching):
        if missing := due & ~drawn[cell]:
            for loop in loops:
                if unplaced >> cell & 1 or cell in loop:
                    missing &= ~(mask_of(loop) | unplaced)
            if missing:
                return False
    return True
