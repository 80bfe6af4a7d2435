"""The trainer's questions, and why an answer to one may be wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from knobel.maze.decoder import Decoded
from knobel.maze.derivation_stages import Stage, stage_of
from knobel.messages import _

_TIMES = "\N{MULTIPLICATION SIGN}"
Topic = Literal["number", "cells", "lines", "remainder", "cell", "line", "quotient"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """`step` is 0 for the start cell's pick, and counts the lines' picks from 1."""

    step: int
    topic: Topic
    text: str
    # One item, or the items of a list, as Knobel spells them.
    expected: tuple[str, ...] = field(repr=False)


def explain_slip(maze: Decoded, question: Question, given: tuple[str, ...]) -> list[str]:
    """A cause that gives exactly this answer, or else the worked sum or the numbered list."""
    stage = stage_of(maze, question.step)
    options = _options(stage)
    numbered = ", ".join(f"{position} {option}" for position, option in enumerate(options))
    worked = _("The list, counted from 0: {items}.").format(items=numbered)
    if question.topic == "number":
        return [_base_36_sum(maze)]
    if question.topic in ("remainder", "quotient"):
        n = len(options)
        worked = f"{stage.number} = {stage.number // n} {_TIMES} {n} + {stage.index}."
        return [_division_causes(question.topic, stage.number, n).get(int(given[0]), worked)]
    if question.topic in ("cell", "line"):
        counted_from_1 = stage.index > 0 and given == (options[stage.index - 1],)
        return [_("Count the list from 0, not from 1.") if counted_from_1 else worked]
    if faults := list(_wrong_items(question, given)):
        return faults
    earlier = _options(stage_of(maze, question.step - 1)) if question.step > 1 else []
    return [_wrong_order(question, given, earlier) or worked]


def _options(stage: Stage) -> list[str]:
    return ["-".join(option) for option in stage.options]


def _base_36_sum(maze: Decoded) -> str:
    terms = (
        f"{int(char, 36)} {_TIMES} {36**power}"
        for power, char in reversed(list(enumerate(maze.serial[::-1])))
    )
    return _("A to Z count 10 to 35, so it is {sum}.").format(sum=" + ".join(terms))


def _division_causes(topic: Topic, number: int, n: int) -> dict[int, str]:
    """The answer that each cause would give. Of two with the same answer, the later one wins."""
    quotient, remainder = divmod(number, n)
    is_quotient = topic == "quotient"
    length = _("That comes from dividing by {wrong}, but the list has {n} entries.")
    causes = {
        divmod(number, wrong)[not is_quotient]: length.format(wrong=wrong, n=n)
        for wrong in (n + 1, n - 1)
        if wrong
    }
    if remainder:
        rounded_up = quotient + 1 if is_quotient else n - remainder
        causes[rounded_up] = _("That comes from rounding the quotient up. Round down.")
    if is_quotient:
        return causes | {remainder: _("That is the remainder. The quotient is the next number.")}
    causes[remainder + 1] = _("That counts from 1. The remainder is the position from 0.")
    return causes | {quotient: _("That is the quotient. The remainder is what is left over.")}


def _wrong_items(question: Question, given: tuple[str, ...]) -> Iterator[str]:
    if missing := [item for item in question.expected if item not in given]:
        yield _("Missing: {items}.").format(items=" ".join(missing))
    if extra := [item for item in given if item not in question.expected]:
        wording = _("Not on the border: {items}.")
        if question.topic == "lines":
            wording = _("Not between a discovered and an undiscovered cell: {items}.")
        yield wording.format(items=" ".join(extra))
    if len(set(given)) < len(given):
        yield _("Nothing is listed twice.")


def _wrong_order(question: Question, given: tuple[str, ...], earlier: Sequence[str]) -> str | None:
    kept = tuple(item for item in question.expected if item in earlier)
    new = question.expected[len(kept) :]
    if tuple(item for item in given if item in kept) != kept:
        return None
    if given[: len(kept)] != kept:
        return _("New lines go at the end.")
    turns = {new[start:] + new[:start] for start in range(len(new))}
    if not turns & {given[len(kept) :], given[len(kept) :][::-1]}:
        return None
    if question.topic == "cells":
        return _("Start in the bottom-left corner, and go counter-clockwise.")
    if question.step == 1:
        return _(
            "Go counter-clockwise from the first of bottom, right, top and left that it touches."
        )
    return _("New lines go counter-clockwise from the line just crossed.")
