"""Naked and hidden subsets: n cells of a unit that share out n symbols."""

from collections.abc import Iterator
from operator import itemgetter

from knobel.messages import N_
from knobel.sudoku.logic.step import Evidence, Situation, Step, sentence_of
from knobel.sudoku.matching import tight_sets
from knobel.sudoku.position import bits, values_in

_NAKED = {2: ("naked-pair", 3.0), 3: ("naked-triple", 3.6), 4: ("naked-quad", 5.0)}
_HIDDEN = {2: ("hidden-pair", 3.4), 3: ("hidden-triple", 4.0), 4: ("hidden-quad", 5.4)}
_DIRECT_RATINGS = {2: 2.0, 3: 2.5, 4: 4.3}


def _large(kind: str, count: int) -> tuple[str, float]:
    return f"{kind}-subset", 5.4 if count < 8 else 5.6


def _subsets(situation: Situation, *, hidden: bool) -> Iterator[tuple[int, int, int]]:
    """Each subset's unit, cells and values."""
    position = situation.position
    for number, unit in enumerate(position.shape.units):
        masks = itemgetter(*unit)(position.candidates)
        for items, options in tight_sets(masks, of_options=hidden):
            places, values = (options, items) if hidden else (items, options)
            if places.bit_count() <= max(4, len(unit) // 2):
                yield number, sum(1 << unit[place] for place in bits(places)), values


def naked_subsets(situation: Situation) -> list[Step]:
    steps = []
    for unit, cells, values in _subsets(situation, hidden=False):
        count = cells.bit_count()
        reason = N_(
            "In {unit}, the cells {cells} can hold only {symbols}. "
            "That is as many symbols as cells, so they use them all up."
        )
        steps.append(
            situation.step(
                *_NAKED.get(count) or _large("naked", count),
                Evidence(units=(unit,), pattern=situation.nodes(cells)),
                sentence_of(reason, unit=unit, cells=cells, symbols=values),
                remove=situation.candidates(situation.seen_by_all(cells), values),
            )
        )
    return sorted(steps, key=lambda step: step.rating)


def hidden_subsets(situation: Situation) -> list[Step]:
    """Also in their direct form, which leaves a hidden single in the same unit."""
    steps, position = [], situation.position
    for unit, cells, values in _subsets(situation, hidden=True):
        count, others = cells.bit_count(), values ^ ((1 << position.shape.size) - 1)
        technique, rating = _HIDDEN.get(count) or _large("hidden", count)
        evidence = Evidence(units=(unit,), pattern=situation.nodes(cells, values))
        reason = N_(
            "In {unit}, the symbols {symbols} fit only in {cells}. "
            "That is as many cells as symbols, so there is no room for any other."
        )
        sentence = sentence_of(reason, unit=unit, symbols=values, cells=cells)
        removals = situation.candidates(cells, others)
        steps.append(situation.step(technique, rating, evidence, sentence, remove=removals))
        for value in values_in(others) if count in _DIRECT_RATINGS else ():
            places = position.planes[value] & position.shape.unit_masks[unit]
            if places & cells and (rest := places & ~cells).bit_count() == 1:
                steps.append(
                    situation.step(
                        f"direct-{technique}",
                        _DIRECT_RATINGS[count],
                        evidence,
                        sentence,
                        remove=removals,
                        place=[(rest.bit_length() - 1, value)],
                    )
                )
    return sorted(steps, key=lambda step: step.rating)
