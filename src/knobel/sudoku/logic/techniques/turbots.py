"""Two strong links on one symbol: skyscraper, kite, empty rectangle and their kin."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from knobel.sudoku.logic.step import Situation, Step, seen_by_all
from knobel.sudoku.logic.techniques.links import UnitLink, chain_evidence, chain_reasons, unit_links
from knobel.sudoku.position import bits
from knobel.sudoku.shape import Shape


class _Pattern(NamedTuple):
    """`chain` and `losers` are masks of cells."""

    one: UnitLink
    other: UnitLink
    chain: tuple[int, ...]
    losers: int


def turbots(situation: Situation) -> list[Step]:
    position, steps = situation.position, []
    for value, plane in enumerate(position.planes):
        for one, other, chain, losers in _patterns(position.shape, plane):
            nodes = [(value, cells) for cells in chain]
            technique = _name(one, other, position.shape)
            steps.append(
                situation.step(
                    technique,
                    chain_evidence(nodes)._replace(units=(one.unit, other.unit)),
                    *chain_reasons(position, nodes),
                    form="grouped" if one.is_grouped or other.is_grouped else None,
                    remove=[(cell, value) for cell in bits(losers)],
                )
            )
    return sorted(steps, key=lambda step: step.rating)


@lru_cache(maxsize=256)
def _patterns(shape: Shape, plane: int) -> tuple[_Pattern, ...]:
    links, patterns = unit_links(shape, plane), []
    seen = {cells: seen_by_all(shape, cells) & plane for link in links for cells in link[:2]}
    for one, other in combinations(links, 2):
        in_sight = seen[one.first] | seen[one.second]
        if in_sight & other.first != other.first and in_sight & other.second != other.second:
            continue
        for start, near in (one.first, one.second), (one.second, one.first):
            for far, end in (other.first, other.second), (other.second, other.first):
                if far & seen[near] == far and (losers := seen[start] & seen[end] & ~(near | far)):
                    patterns.append(_Pattern(one, other, (start, near, far, end), losers))
    return tuple(patterns)


def _name(one: UnitLink, other: UnitLink, shape: Shape) -> str:
    kinds = {shape.roles[link.unit].kind for link in (one, other)}
    if kinds <= {"row", "column"}:
        return "skyscraper" if len(kinds) == 1 else "kite"
    in_box = [link for link in (one, other) if link.unit in shape.blocks]
    return "empty-rectangle" if len(in_box) == 1 and in_box[0].is_grouped else "turbot-fish"
