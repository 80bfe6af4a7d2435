"""Naked and hidden subsets: n cells of a unit that share out n symbols."""

from collections.abc import Iterator
from operator import itemgetter

from knobel.messages import N_
from knobel.sudoku.logic.evidence import Evidence, parts
from knobel.sudoku.logic.step import Situation, Step, also_in, sentence_of
from knobel.sudoku.matching import tight_sets
from knobel.sudoku.position import bits, values_in

_NAMES = {2: "pair", 3: "triple", 4: "quad"}


def _name_and_form(cells: int) -> tuple[str, str | None]:
    count = cells.bit_count()
    return _NAMES.get(count, "subset"), "from eight" if count >= 8 else None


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
        name, form = _name_and_form(cells)
        removals = situation.candidates(situation.in_a_unit_with_all(cells), values)
        second_units = situation.second_units(unit, cells, removals)
        reason = N_(
            "In {unit}, the cells {cells} can hold only {symbols}. "
            "That is as many symbols as cells, so they use them all up."
        )
        steps.append(
            situation.step(
                f"naked-{name}",
                Evidence(
                    units=(unit, *second_units), parts=parts("pattern", situation.nodes(cells))
                ),
                sentence_of(reason, unit=unit, cells=cells, symbols=values),
                *also_in(second_units),
                form=form,
                remove=removals,
            )
        )
    return sorted(steps, key=lambda step: step.rating)


def hidden_subsets(situation: Situation) -> list[Step]:
    """Also in their direct form, which leaves a hidden single in the same unit."""
    steps, position = [], situation.position
    for unit, cells, values in _subsets(situation, hidden=True):
        name, form = _name_and_form(cells)
        technique, others = f"hidden-{name}", values ^ ((1 << position.shape.size) - 1)
        evidence = Evidence(units=(unit,), parts=parts("pattern", situation.nodes(cells, values)))
        reason = N_(
            "In {unit}, the symbols {symbols} fit only in {cells}. "
            "That is as many cells as symbols, so there is no room for any other."
        )
        sentence = sentence_of(reason, unit=unit, symbols=values, cells=cells)
        removals = situation.candidates(cells, others)
        steps.append(situation.step(technique, evidence, sentence, form=form, remove=removals))
        for value in values_in(others) if name != "subset" else ():
            places = position.planes[value] & position.shape.unit_masks[unit]
            if places & cells and (rest := places & ~cells).bit_count() == 1:
                steps.append(
                    situation.step(
                        f"direct-{technique}",
                        evidence,
                        sentence,
                        remove=removals,
                        place=[(rest.bit_length() - 1, value)],
                    )
                )
    return sorted(steps, key=lambda step: step.rating)
