"""Dictation: who touches whom, as the defuser says it, one statement a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from knobel.errors import KnobelError, Place
from knobel.files.sources import TextLine
from knobel.maze.formats.dictated_maze import DictatedMaze, Statement, understood
from knobel.maze.formats.dictation_words import (
    BORDER_WORDS,
    CORNER_WORDS,
    KEY_OF,
    RESERVED,
    SIDE_OF,
    SLASH,
    TOUCH_WORDS,
    checked_name,
    is_name,
    words_of,
)
from knobel.maze.geometry.rings import SIDE_WORDS
from knobel.maze.puzzle import KEY_COLOURS, Puzzle
from knobel.messages import _

MAX_STATEMENT_CHARS = 10_000
SEPARATOR = "---"
_MAX_WORDS = 200_000


def _statement_words(text: str) -> list[str]:
    """`A touches B` is `A: B`."""
    words = words_of(text)
    if ":" not in words and not TOUCH_WORDS.isdisjoint(words[1:2]):
        words[1] = ":"
    return words


def is_statement(text: str) -> bool:
    words = _statement_words(text)
    marks = (":", SLASH) if BORDER_WORDS.intersection(words) else (":",)
    return words[1:2] == [":"] and all(word in marks or is_name(word) for word in words)


def is_dictation(text: str) -> bool:
    """Does this line occur in a dictation, and hardly in a log?"""
    if ":" not in text or not is_statement(text):
        return False
    words = words_of(text)
    return (
        words[0] in RESERVED
        or (words[0] in BORDER_WORDS and not {SLASH, *CORNER_WORDS}.isdisjoint(words))
        or any(set(word.split("-")) <= SIDE_OF.keys() for word in words)
    )


def dictated_puzzles(lines: Iterable[TextLine], place: Place) -> Iterator[Puzzle | KnobelError]:
    for dictation in dictations(lines, place):
        try:
            yield dictation.maze().puzzle()
        except KnobelError as error:
            yield error.at(dictation.origin)


def dictations(lines: Iterable[TextLine], place: Place) -> Iterator["Dictation"]:
    dictation: Dictation | None = None
    for number, text in lines:
        words = _statement_words(text)
        is_separator = bool(re.fullmatch(r"\s*(-{3,}|={3,})\s*", text))
        if dictation and (is_separator or (words[:1] == ["SERIAL"] and dictation.is_headed)):
            yield dictation
            dictation = None
        # Anything else above the first statement is a title.
        if words and not is_separator and (dictation or words[1:2] == [":"]):
            dictation = dictation or Dictation(place.on_line(number))
            dictation.add(words, place.on_line(number))
    if dictation:
        yield dictation


def as_dictation(puzzle: Puzzle) -> str:
    """Each cell's neighbours, counter-clockwise."""
    layout = puzzle.layout
    lines = [f"serial: {puzzle.serial}"] if puzzle.serial else []
    for name, ring in zip(map(checked_name, layout.cells), layout.rings, strict=True):
        lines.append(f"{name}: " + " ".join(SIDE_WORDS.get(it) or layout.cells[it] for it in ring))
    keys = zip(KEY_COLOURS, puzzle.known_keys, strict=True)
    return "\n".join(lines + [f"{colour}: {key}" for colour, key in keys if key])


@dataclass
class Dictation:
    """The statements about one maze. What a word means depends on all of them."""

    origin: Place
    _statements: list[Statement] = field(default_factory=list)
    _word_count: int = 0
    _has_cells: bool = False
    _fault: KnobelError | None = None

    @property
    def is_headed(self) -> bool:
        """Where serials stand on top, the next one starts the next maze."""
        first = self._statements[:1]
        has_more = self._fault or self._has_cells
        return bool(first and first[0].subject == "SERIAL" and has_more)

    def add(self, words: list[str], place: Place) -> None:
        if self._fault:
            return
        self._word_count += len(words)
        subjects = [index - 1 for index, word in enumerate(words) if word == ":"]
        if subjects[:1] != [0]:
            cause = _("Write a name, a colon and what it touches: A: B C top")
            self._fault = KnobelError(cause, place)
        elif self._word_count > _MAX_WORDS:
            cause = _("A dictation has up to {limit} words.").format(limit=_MAX_WORDS)
            self._fault = KnobelError(cause, place)
        else:
            for start, end in zip(subjects, [*subjects[1:], len(words)], strict=True):
                self._has_cells |= words[start] != "SERIAL" and words[start] not in KEY_OF
                self._statements.append(
                    Statement(words[start], tuple(words[start + 2 : end]), place)
                )

    def maze(self) -> DictatedMaze:
        """Raises KnobelError for the first line that cannot be understood."""
        maze = understood(self._statements, self.origin)
        if self._fault:
            raise self._fault
        return maze
