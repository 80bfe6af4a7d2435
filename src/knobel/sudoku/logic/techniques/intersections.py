"""Pointing and claiming: a symbol that is confined to where two units cross."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from knobel.messages import N_
from knobel.sudoku.logic.evidence import Evidence, parts
from knobel.sudoku.logic.step import Situation, Step, sentence_of
from knobel.sudoku.position import Candidate, bits
from knobel.sudoku.shape import Shape


class _Lock(NamedTuple):
    """In the unit `home`, the symbol has only `cells`, so it leaves the `losers` of `crossing`."""

    home: int
    crossing: int
    cells: int
    losers: int


def intersections(situation: Situation, technique: str) -> Iterator[Step]:
    """The direct forms are those that leave a hidden single next to the crossing."""
    shape = situation.position.shape
    for value, plane in enumerate(situation.position.planes):
        for home, crossing, cells, losers in _locks(shape, plane, technique.endswith("pointing")):
            units: tuple[int, ...] = (home, crossing)
            place: list[Candidate] = []
            if technique.startswith("direct"):
                singles = (
                    (unit, rest)
                    for loser in bits(losers)
                    for unit in shape.units_of[loser]
                    if shape.roles[unit].kind == shape.roles[home].kind
                    and (rest := plane & shape.unit_masks[unit] & ~losers).bit_count() == 1
                )
                if (single := next(singles, None)) is None:
                    continue
                units, place = (*units, single[0]), [(single[1].bit_length() - 1, value)]
            yield situation.step(
                technique,
                Evidence(units=units, parts=parts("pattern", [(value, cells)])),
                sentence_of(
                    N_(
                        "In {unit}, the symbol {symbol} fits only in {cells}, "
                        "which lie in {unit2} too."
                    ),
                    unit=home,
                    symbol=value,
                    cells=cells,
                    unit2=crossing,
                ),
                remove=[(cell, value) for cell in bits(losers)],
                place=place,
            )


@lru_cache(maxsize=256)
def _locks(shape: Shape, plane: int, from_box: bool) -> tuple[_Lock, ...]:
    masks, locks = shape.unit_masks, []
    for home in shape.blocks if from_box else shape.lines:
        if (cells := plane & masks[home]).bit_count() > 1:
            for crossing in shape.units_of[cells.bit_length() - 1]:
                if cells & masks[crossing] == cells and (losers := plane & masks[crossing] ^ cells):
                    locks.append(_Lock(home, crossing, cells, losers))
    return tuple(locks)
