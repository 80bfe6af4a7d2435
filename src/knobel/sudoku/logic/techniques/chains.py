"""Alternating chains of strong and weak links, the shortest first."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from knobel.messages import N_
from knobel.sudoku.logic.catalogue import length_surcharge, rating_of
from knobel.sudoku.logic.evidence import ChainNode, Link
from knobel.sudoku.logic.step import Situation, Step, sentence_of
from knobel.sudoku.logic.techniques.links import chain_evidence, chain_reasons, unit_links
from knobel.sudoku.position import Candidate, bits, values_in

# Up to this, a chain on one symbol has its technique's lowest rating.
_SHORT_LENGTH = 6


class _Graph:
    """Only nodes with a strong link can be part of a chain. Sets of nodes are masks."""

    def __init__(self, situation: Situation, technique: str) -> None:
        position = situation.position
        self.cell_count = len(position.values)
        links = list(_strong_links(situation, technique))
        self.nodes = sorted({node for link in links for node in link})
        numbers = {node: number for number, node in enumerate(self.nodes)}
        self.strong = [0] * len(self.nodes)
        for first, second in links:
            self.strong[numbers[first]] |= 1 << numbers[second]
            self.strong[numbers[second]] |= 1 << numbers[first]

        by_value: dict[int, list[tuple[int, int]]] = {}
        for number, (value, cells) in enumerate(self.nodes):
            by_value.setdefault(value, []).append((1 << number, cells))
        # `kills` holds the candidates that a node rules out, as one plane after the other.
        self.weak, self.kills = [], []
        for value, cells in self.nodes:
            seen = situation.seen_by_all(cells) & position.planes[value]
            weak = sum([bit for bit, other in by_value[value] if other & seen == other])
            kills = seen << (value * self.cell_count)
            if cells.bit_count() == 1:
                others = position.candidates[cells.bit_length() - 1] ^ (1 << (value - 1))
                for other in values_in(others):
                    kills |= cells << (other * self.cell_count)
                    if technique.endswith("aic") and (other, cells) in numbers:
                        weak |= 1 << numbers[other, cells]
            self.weak.append(weak)
            self.kills.append(kills)

    def candidates(self, kills: int) -> list[Candidate]:
        return [divmod(bit, self.cell_count)[::-1] for bit in bits(kills)]

    def path(self, levels: list[int], end: int) -> list[int]:
        """`levels` are the nodes first reached at each distance: false, true, false, ..."""
        path = [end]
        for distance in range(len(levels) - 2, -1, -1):
            links = self.weak if distance % 2 else self.strong
            path.append(next(bits(links[path[-1]] & levels[distance])))
        return path[::-1]


def _strong_links(situation: Situation, technique: str) -> Iterator[tuple[ChainNode, ChainNode]]:
    position = situation.position
    if technique != "xy-chain":
        for value, plane in enumerate(position.planes):
            for link in unit_links(position.shape, plane):
                if technique.startswith("grouped") or not link.is_grouped:
                    yield (value, link.first), (value, link.second)
    if not technique.endswith("x-chain"):
        for cell, mask in enumerate(position.candidates):
            if mask.bit_count() == 2:
                first, second = values_in(mask)
                yield (first, 1 << cell), (second, 1 << cell)


def _form(technique: str, length: int, *, is_loop: bool) -> tuple[str | None, float]:
    """The form, and the surcharge for length."""
    if length <= _SHORT_LENGTH and technique.endswith("x-chain"):
        return None, 0
    return "loop" if is_loop else "open", length_surcharge(length - 2 * is_loop)


def chains(situation: Situation, technique: str) -> Iterator[Step]:
    """Suppose a node is false, and follow the links breadth first, from all nodes in step."""
    graph = _Graph(situation, technique)
    strong, weak, kills = graph.strong, graph.weak, graph.kills
    # For each start: its levels, and all that is known to be false and to be true.
    searches = [(start, [1 << start], 1 << start, 0) for start in range(len(graph.nodes))]
    for length in count(2, 2):
        form, surcharge = _form(technique, length, is_loop=True)
        if not searches or rating_of(technique, form) + surcharge >= situation.ceiling:
            return
        going_on = []
        # Loops sort first.
        ends: list[tuple[bool, int, list[int], int]] = []
        for start, levels, false, true in searches:
            now_true = now_false = 0
            for node in bits(levels[-1]):
                now_true |= strong[node]
            now_true &= ~true
            own_kills = kills[start]
            for node in bits(now_true):
                now_false |= weak[node]
                if node >= start and own_kills & kills[node] and length > 2:
                    ends.append((not weak[node] >> start & 1, len(ends), [*levels, now_true], node))
            if now_false := now_false & ~false:
                going_on.append(
                    (start, [*levels, now_true, now_false], false | now_false, true | now_true)
                )
        for _is_open, _order, levels, end in sorted(ends):
            yield _step(situation, technique, graph, graph.path(levels, end))
        searches = going_on


def _step(situation: Situation, technique: str, graph: _Graph, path: list[int]) -> Step:
    nodes = [graph.nodes[number] for number in path]
    is_loop = bool(graph.weak[path[-1]] >> path[0] & 1)
    form, surcharge = _form(technique, len(path), is_loop=is_loop)
    step = partial(situation.step, technique, form=form, surcharge=surcharge)
    evidence, reasons = chain_evidence(nodes), list(chain_reasons(situation.position, nodes))
    value, cells = nodes[0]
    if path[0] == path[-1] and cells.bit_count() == 1:
        return step(evidence, *reasons, place=[(cells.bit_length() - 1, value)])
    kills = graph.kills[path[0]] & graph.kills[path[-1]]
    if is_loop:
        for first, second in zip(path[1::2], path[2::2], strict=False):
            kills |= graph.kills[first] & graph.kills[second]
        evidence = evidence._replace(
            links=(*evidence.links, Link(nodes[-1], nodes[0], strong=False))
        )
        message = N_(
            "The two cases exclude each other, so the chain is a loop, "
            "and the same reasoning can start at each of its steps."
        )
        reasons.append(sentence_of(message))
    return step(evidence, *reasons, remove=graph.candidates(kills))
