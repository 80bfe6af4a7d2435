"""The law of leftovers, for jigsaws: where n lines and n regions nearly coincide, the cells that
only the lines have hold the same symbols as those that only the regions have."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from knobel.messages import N_
from knobel.sudoku.logic.evidence import Evidence, parts
from knobel.sudoku.logic.step import Situation, Step, sentence_of
from knobel.sudoku.position import Position
from knobel.sudoku.shape import Shape
from knobel.sudoku.variants.lattices import lattices_of


class _Leftovers(NamedTuple):
    lines: tuple[int, ...]
    regions: tuple[int, ...]
    # Masks of cells.
    only_in_lines: int
    only_in_regions: int


def leftovers(situation: Situation) -> Iterator[Step]:
    position = situation.position
    for lines, regions, only_in_lines, only_in_regions in _all_leftovers(position.shape):
        for cells, others in (only_in_lines, only_in_regions), (only_in_regions, only_in_lines):
            absent = _absent_values(position, cells)
            if not (removals := situation.candidates(others, absent)):
                continue
            law = N_(
                "Each symbol is as often in {units} as in {units2}. Leave out the cells that "
                "both have. Then {cells} hold the same symbols as {cells2}."
            )
            lacking = sum({1 << (value - 1) for _cell, value in removals})
            yield situation.step(
                "law-of-leftovers",
                Evidence(
                    units=lines, parts=parts("pattern", situation.nodes(cells)), other_units=regions
                ),
                sentence_of(
                    law, units=lines, units2=regions, cells=only_in_lines, cells2=only_in_regions
                ),
                sentence_of(
                    N_("There is no place for {symbols} in {cells}."), symbols=lacking, cells=cells
                ),
                remove=removals,
            )


def _absent_values(position: Position, cells: int) -> int:
    values = range(1, position.shape.size + 1)
    return sum(
        1 << (it - 1) for it in values if not (position.planes[it] | position.placed[it]) & cells
    )


@lru_cache(maxsize=32)
def _all_leftovers(shape: Shape) -> tuple[_Leftovers, ...]:
    """For each run of neighbouring lines, the fewest leftover cells first."""
    masks, found = shape.unit_masks, []
    for grid, lattice in enumerate(lattices_of(shape)):
        regions = [unit for unit, role in enumerate(shape.roles) if role[:2] == ("region", grid)]
        for start, end in combinations(range(shape.size + 1), 2) if regions else ():
            for lines in lattice.rows[start:end], lattice.columns[start:end]:
                band = sum(masks[line] for line in lines)
                nearest = sorted((-(masks[it] & band).bit_count(), it) for it in regions)
                chosen = tuple(sorted(region for _overlap, region in nearest[: len(lines)]))
                area = sum(masks[region] for region in chosen)
                if 0 < (band & ~area).bit_count() < shape.size:
                    found.append(_Leftovers(lines, chosen, band & ~area, area & ~band))
    return tuple(sorted(found, key=lambda it: (it.only_in_lines.bit_count(), len(it.lines))))
