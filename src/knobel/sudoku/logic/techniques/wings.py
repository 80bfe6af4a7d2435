"""XY-, XYZ- and W-wings."""

from collections.abc import Iterator
from itertools import combinations, permutations

from knobel.messages import N_
from knobel.sudoku.logic.evidence import Evidence, parts
from knobel.sudoku.logic.step import Situation, Step, sentence_of
from knobel.sudoku.logic.techniques.links import chain_evidence, chain_reasons, unit_links
from knobel.sudoku.position import bits, values_in


def _pairs(situation: Situation) -> int:
    candidates = situation.position.candidates
    return sum(1 << cell for cell, mask in enumerate(candidates) if mask.bit_count() == 2)


def pivot_wings(situation: Situation, technique: str) -> Iterator[Step]:
    """A pivot of two candidates gives an XY-wing, and one of three an XYZ-wing."""
    position, pairs = situation.position, _pairs(situation)
    candidates, is_xy = position.candidates, technique == "xy-wing"
    for pivot, own in enumerate(candidates):
        if own.bit_count() != (2 if is_xy else 3):
            continue
        for left, right in combinations(bits(pairs & position.shape.peer_masks[pivot]), 2):
            shared = candidates[left] & candidates[right]
            if shared.bit_count() != 1 or candidates[left] ^ candidates[right] != own & ~shared:
                continue
            holders = (1 << left) | (1 << right) | (0 if is_xy else 1 << pivot)
            if removals := situation.candidates(situation.seen_by_all(holders), shared):
                value = shared.bit_length()
                case = N_("If it is {symbol}, then {cell} cannot be, and must be {symbol2}.")
                yield situation.step(
                    technique,
                    Evidence(parts=parts("pattern", situation.nodes(holders | 1 << pivot))),
                    sentence_of(
                        N_("The candidates of {cell} are {symbols}."), cell=pivot, symbols=own
                    ),
                    *(
                        sentence_of(
                            case,
                            symbol=(candidates[wing] ^ shared).bit_length(),
                            cell=wing,
                            symbol2=value,
                        )
                        for wing in (left, right)
                    ),
                    sentence_of(
                        N_("In every case, {symbol} is in {either}."), symbol=value, either=holders
                    ),
                    remove=removals,
                )


def w_wings(situation: Situation) -> Iterator[Step]:
    position = situation.position
    peers = position.shape.peer_masks
    for left, right in combinations(bits(_pairs(situation)), 2):
        if position.candidates[left] != position.candidates[right]:
            continue
        for value, bridge in permutations(values_in(position.candidates[left])):
            if not (losers := position.planes[value] & peers[left] & peers[right]):
                continue
            for link in unit_links(position.shape, position.planes[bridge]):
                for near, far in permutations(link[:2]):
                    if link.is_grouped or near & ~peers[left] or far & ~peers[right]:
                        continue
                    bridged = [(bridge, cells) for cells in (1 << left, near, far, 1 << right)]
                    nodes = [(value, 1 << left), *bridged, (value, 1 << right)]
                    yield situation.step(
                        "w-wing",
                        chain_evidence(nodes),
                        *chain_reasons(position, nodes),
                        remove=[(cell, value) for cell in bits(losers)],
                    )
