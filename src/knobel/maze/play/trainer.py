"""The derivation as a quiz, one small question at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from knobel.errors import KnobelError
from knobel.maze.decoder import Decoded
from knobel.maze.layout import lines_text
from knobel.messages import _, quoted

Topic = Literal["number", "cells", "lines", "remainder", "cell", "line", "quotient"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """`step` is 0 for the start cell's pick, and counts the lines' picks from 1."""

    step: int
    topic: Topic
    text: str
    # One item, or the items of a list, as Knobel spells them.
    expected: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Feedback:
    question: Question
    correct: bool
    text: str


class Trainer:
    """After a slip it gives the right answer and goes on from there, so one slip stays one."""

    def __init__(self, decoded: Decoded) -> None:
        self._decoded = decoded
        self._questions = list(_questions(decoded))
        self._position = 0
        self.slips: list[Feedback] = []

    @property
    def question(self) -> Question | None:
        """None once the derivation is finished."""
        return self._questions[self._position] if self._position < len(self._questions) else None

    @property
    def first_slip(self) -> Feedback | None:
        return self.slips[0] if self.slips else None

    def answer(self, text: str) -> Feedback:
        """An answer that cannot be understood raises KnobelError, and counts as no slip."""
        question = self.question
        if question is None:
            raise KnobelError(_("The derivation is finished."))
        given = self._understand(text, question.topic)
        if given == question.expected:
            feedback = Feedback(question=question, correct=True, text=_("Right."))
        else:
            sentences = [_("No: it is {answer}.").format(answer=" ".join(question.expected))]
            sentences += self._likely_cause(question, given)
            feedback = Feedback(question=question, correct=False, text=" ".join(sentences))
            self.slips.append(feedback)
        self._position += 1
        return feedback

    def _understand(self, text: str, topic: Topic) -> tuple[str, ...]:
        if topic in ("number", "remainder", "quotient"):
            digits = re.sub(r"[\s,.']", "", text)
            if not re.fullmatch(r"[0-9]{1,30}", digits):
                raise KnobelError(_("{text} is not a number.").format(text=quoted(text)))
            return (str(int(digits)),)
        words = re.sub(r"\s*-\s*", "-", text).replace(",", " ").split()
        if not words:
            raise KnobelError(_("The answer is empty."))
        if topic in ("cell", "cells"):
            return tuple(map(self._decoded.layout.name, words))
        return tuple(map(self._line, ["-".join(words)] if topic == "line" else words))

    def _line(self, word: str) -> str:
        layout = self._decoded.layout
        known = {name.casefold() for name in layout.cells}
        for cut in range(1, len(word)):
            first, second = word[:cut], word[cut:].removeprefix("-")
            if {first.casefold(), second.casefold()} <= known:
                return lines_text([layout.line(first, second)])
        cause = _("{text} is not a line. Write its two cells, such as {example}.")
        raise KnobelError(cause.format(text=quoted(word), example=lines_text(layout.lines[:1])))

    def _likely_cause(self, question: Question, given: tuple[str, ...]) -> Iterator[str]:
        expected = question.expected
        if question.topic == "number":
            yield _("The digits count 0 to 9 and A to Z count 10 to 35, the first one highest.")
        elif question.topic == "quotient":
            yield _("Round down.")
        elif question.topic in ("cell", "line"):
            # The list was asked for two questions ago.
            options = self._questions[self._position - 2].expected
            if given == (options[options.index(expected[0]) - 1],):
                yield _("Count the list from 0, not from 1.")
        elif question.topic in ("cells", "lines"):
            yield from _list_faults(question, given)


def _list_faults(question: Question, given: tuple[str, ...]) -> Iterator[str]:
    if missing := [item for item in question.expected if item not in given]:
        yield _("Missing: {items}.").format(items=" ".join(missing))
    if extra := [item for item in given if item not in question.expected]:
        wording = _("Not on the border: {items}.")
        if question.topic == "lines":
            wording = _("Not between a discovered and an undiscovered cell: {items}.")
        yield wording.format(items=" ".join(extra))
    if len(set(given)) < len(given):
        yield _("Nothing is listed twice.")
    elif missing or extra:
        return
    elif question.topic == "cells":
        yield _("Start in the bottom-left corner, and go counter-clockwise.")
    elif question.step == 1:
        yield _(
            "Go counter-clockwise from the first of bottom, right, top and left that it touches."
        )
    else:
        yield _("New lines go at the end, counter-clockwise from the line just crossed.")


def _questions(decoded: Decoded) -> Iterator[Question]:
    def ask(step: int, topic: Topic, text: str, *expected: object) -> Question:
        return Question(step=step, topic=topic, text=text, expected=tuple(map(str, expected)))

    def pick(step: int, number: int, n: int, chosen: str) -> Iterator[Question]:
        quotient, remainder = divmod(number, n)
        text = _("What is the remainder of {number} divided by {n}?")
        yield ask(step, "remainder", text.format(number=number, n=n), remainder)
        if step:
            yield ask(step, "line", _("Which line does that pick?"), chosen)
        else:
            yield ask(step, "cell", _("Which cell does that pick?"), chosen)
        if step < len(decoded.steps):
            yield ask(step, "quotient", _("What is the next number?"), quotient)

    text = _("What is {serial}, read in base 36?").format(serial=decoded.serial)
    yield ask(0, "number", text, decoded.number)
    yield ask(0, "cells", _("Which cells lie on the border, in order?"), *decoded.border_cells)
    yield from pick(0, decoded.number, len(decoded.border_cells), decoded.start_cell)
    newest = decoded.start_cell
    for position, step in enumerate(decoded.steps, 1):
        text = _("{cell} is discovered. Which lines are on the list now, in order?")
        options = (lines_text([line]) for line in step.options)
        yield ask(position, "lines", text.format(cell=newest), *options)
        yield from pick(position, step.number, step.n, lines_text([step.chosen]))
        newest = step.discovered
