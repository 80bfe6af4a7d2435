"""Two strong links on one symbol: skyscraper, kite, empty rectangle and their kin."""

from itertools import combinations, product

from knobel.sudoku.logic.links import UnitLink, chain_evidence, chain_reasons, unit_links
from knobel.sudoku.logic.step import Situation, Step
from knobel.sudoku.position import bits

_RATINGS = {"skyscraper": 4.0, "kite": 4.1, "turbot-fish": 4.2, "empty-rectangle": 4.3}
_GROUPED_RATING = 4.3
_BOX = 2


def turbots(situation: Situation) -> list[Step]:
    position, steps = situation.position, []
    for value, plane in enumerate(position.planes):
        links = unit_links(position.shape, plane)
        seen = {cells: situation.seen_by_all(cells) & plane for link in links for cells in link[:2]}
        for one, other in combinations(links, 2):
            for (start, near), (far, end) in product(_both_ways(one), _both_ways(other)):
                if far & ~seen[near] or not (losers := seen[start] & seen[end] & ~(near | far)):
                    continue
                nodes = [(value, cells) for cells in (start, near, far, end)]
                technique = _name(one, other, position.shape.size)
                steps.append(
                    situation.step(
                        technique,
                        _GROUPED_RATING
                        if one.is_grouped or other.is_grouped
                        else _RATINGS[technique],
                        chain_evidence(nodes)._replace(units=(one.unit, other.unit)),
                        *chain_reasons(position, nodes),
                        remove=[(cell, value) for cell in bits(losers)],
                    )
                )
    return sorted(steps, key=lambda step: step.rating)


def _both_ways(link: UnitLink) -> tuple[tuple[int, int], tuple[int, int]]:
    return (link.first, link.second), (link.second, link.first)


def _name(one: UnitLink, other: UnitLink, size: int) -> str:
    kinds = {one.unit // size, other.unit // size}
    if _BOX not in kinds:
        return "skyscraper" if len(kinds) == 1 else "kite"
    in_box = [link for link in (one, other) if link.unit // size == _BOX]
    return "empty-rectangle" if len(in_box) == 1 and in_box[0].is_grouped else "turbot-fish"
