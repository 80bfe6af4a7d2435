"""The derivation as a quiz, one small question at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knobel.errors import KnobelError, require
from knobel.maze.decoder import Decoded
from knobel.maze.layout import lines_text
from knobel.maze.play.slips import Question, Topic, explain_slip
from knobel.messages import _, quoted


@dataclass(frozen=True, kw_only=True)
class Feedback:
    """Whether an answer was right, and if not, why."""

    question: Question
    correct: bool
    text: str


class Trainer:
    """The quiz on the rules. `slips` holds the feedback on each wrong answer.

    After a slip it gives the right answer and goes on from there, so one slip stays one.
    """

    def __init__(self, decoded: Decoded) -> None:
        require(decoded, Decoded)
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
        """The first wrong answer, from which any later ones may follow."""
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
            sentences += explain_slip(self._decoded, question, given)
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
