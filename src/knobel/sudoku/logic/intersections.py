"""Pointing and claiming: a symbol that is confined to where a box and a line cross."""

from collections.abc import Iterator

from knobel.messages import N_
from knobel.sudoku.logic.step import Evidence, Situation, Step, say
from knobel.sudoku.position import Candidate, bits

_RATINGS = {"direct-pointing": 1.7, "direct-claiming": 1.9, "pointing": 2.6, "claiming": 2.8}


def intersections(situation: Situation, technique: str) -> Iterator[Step]:
    """The direct forms are those that leave a hidden single next to the crossing."""
    shape = situation.position.shape
    masks, lines = shape.unit_masks, 2 * shape.size
    homes = range(lines, len(masks)) if technique.endswith("pointing") else range(lines)
    for value, plane in enumerate(situation.position.planes):
        for home in homes if plane else ():
            if (cells := plane & masks[home]).bit_count() < 2:
                continue
            for crossing in shape.units_of[cells.bit_length() - 1]:
                losers = plane & masks[crossing] & ~cells
                if not losers or cells & ~masks[crossing]:
                    continue
                units: tuple[int, ...] = (home, crossing)
                place: list[Candidate] = []
                if technique.startswith("direct"):
                    singles = (
                        (unit, rest)
                        for loser in bits(losers)
                        for unit in shape.units_of[loser]
                        if unit // shape.size == home // shape.size
                        and (rest := plane & masks[unit] & ~losers).bit_count() == 1
                    )
                    if (single := next(singles, None)) is None:
                        continue
                    units, place = (*units, single[0]), [(single[1].bit_length() - 1, value)]
                yield situation.step(
                    technique,
                    _RATINGS[technique],
                    Evidence(units=units, pattern=((value, cells),)),
                    say(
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
