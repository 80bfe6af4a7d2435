"""Dictation: who touches whom, as the defuser says it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from knobel.errors import KnobelError, Place
from knobel.files.sources import TextLine
from knobel.maze.layout import (
    BOTTOM,
    LEFT,
    MODULE_CELLS,
    RIGHT,
    SIDE_WORDS,
    TOP,
    Edge,
    Layout,
    cell_names,
    edge,
)
from knobel.maze.puzzle import KEY_COLOURS, Puzzle
from knobel.maze.serials import parse_serial
from knobel.messages import _, quoted

MAX_DICTATED_CELLS = 1000
MAX_STATEMENT_CHARS = 10_000
SEPARATOR = "---"

_SIDES = {word.upper(): side for side, word in SIDE_WORDS.items()} | {
    "UNTEN": BOTTOM,
    "RECHTS": RIGHT,
    "OBEN": TOP,
    "LINKS": LEFT,
}
_COLOURS = {"RED": 0, "YELLOW": 1, "BLUE": 2, "ROT": 0, "GELB": 1, "BLAU": 2}
_RESERVED = {*_SIDES, *_COLOURS, "SERIAL"}
_WORD = re.compile(r"[^\s,;:.]+|:")
_NAME = re.compile(r"\w[\w'+-]*")
_COMMENT = re.compile(r"(#|//|```).*")
_GERMAN_SERIAL = re.compile(r"SERIENNUMMER(?=\s*:(\s*[A-Z0-9]){2}\s*\d(\s*[A-Z]){2}\s*\d\s*$)")


def is_statement(text: str) -> bool:
    words = _words(text)
    return words[1:2] == [":"] and all(word == ":" or _NAME.fullmatch(word) for word in words)


def is_dictation(text: str) -> bool:
    """Does this line occur in a dictation, and hardly in a log?"""
    if ":" not in text or not is_statement(text):
        return False
    words = _words(text)
    return words[0] in _RESERVED or any(word in _SIDES for word in words)


def dictated_puzzles(lines: Iterable[TextLine], place: Place) -> Iterator[Puzzle | KnobelError]:
    return (dictation.result() for dictation in dictations(lines, place))


def dictations(lines: Iterable[TextLine], place: Place) -> Iterator["Dictation"]:
    dictation: Dictation | None = None
    for number, text in lines:
        words = _words(text)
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
    for name in layout.cells:
        if not _NAME.fullmatch(name) or name.upper() in _RESERVED:
            raise KnobelError(
                _("{name} cannot be a name in a dictation.").format(name=quoted(name))
            )
    lines = [f"serial: {puzzle.serial}"] if puzzle.serial else []
    for name, ring in zip(layout.cells, layout.rings, strict=True):
        lines.append(f"{name}: " + " ".join(SIDE_WORDS.get(it) or layout.cells[it] for it in ring))
    lines += [
        f"{colour}: {key}" for colour, key in zip(KEY_COLOURS, puzzle.keys or (), strict=False)
    ]
    return "\n".join(lines)


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", _COMMENT.sub("", text)).upper().strip()
    return _WORD.findall(_GERMAN_SERIAL.sub("SERIAL", text))


@dataclass
class Dictation:
    """What was said about one maze. The `described` cells have had a statement of their own."""

    origin: Place
    names: set[str] = field(default_factory=set)
    described: set[str] = field(default_factory=set)
    contacts: set[tuple[str, str]] = field(default_factory=set)
    serial: str | None = None
    keys: dict[int, str] = field(default_factory=dict)
    opens_with_serial: bool = False
    fault: KnobelError | None = None

    @property
    def is_headed(self) -> bool:
        """Where serials stand on top, the next one starts the next maze."""
        return self.opens_with_serial and bool(self.names or self.fault)

    @property
    def cells(self) -> list[str]:
        return sorted(self.names, key=lambda name: (len(name), name))

    @property
    def edges(self) -> set[Edge]:
        """The contacts by number: a cell's position in `cells`, or a side's."""
        regions = {name: cell for cell, name in enumerate(self.cells)} | _SIDES
        return {edge(regions[first], regions[second]) for first, second in self.contacts}

    def add(self, words: list[str], place: Place) -> None:
        if place == self.origin:
            self.opens_with_serial = words[0] == "SERIAL"
        subjects = [index - 1 for index, word in enumerate(words) if word == ":"]
        try:
            if subjects[:1] != [0]:
                raise KnobelError(_("Write a name, a colon and what it touches: A: B C top"))
            for start, end in zip(subjects, [*subjects[1:], len(words)], strict=True):
                if not self.fault:
                    self._add_statement(words[start], words[start + 2 : end])
        except KnobelError as error:
            self.fault = self.fault or error.at(place)

    def result(self) -> Puzzle | KnobelError:
        try:
            return self.fault or self._puzzle()
        except KnobelError as error:
            return error.at(self.origin)

    def _add_statement(self, subject: str, objects: list[str]) -> None:
        if subject == "SERIAL":
            serial = parse_serial("".join(objects)) if objects else self.serial
            if self.serial not in (None, serial):
                cause = _("This is a second serial number. Put a line with --- between mazes.")
                raise KnobelError(cause)
            self.serial = serial
        elif subject in _COLOURS:
            for name in objects:
                if self.keys.setdefault(_COLOURS[subject], name) != name:
                    raise KnobelError(_("Each key lies in exactly one cell."))
        else:
            self._add_region(subject)
            for other in objects:
                self._add_region(other)
                if subject == other or (subject in _SIDES and other in _SIDES):
                    cause = _("{first} cannot touch {second}.")
                    raise KnobelError(cause.format(first=subject, second=other))
                self.contacts.add((subject, other))
                self.described.add(subject)

    def _add_region(self, word: str) -> None:
        if word in _SIDES:
            return
        if word in _RESERVED or not _NAME.fullmatch(word):
            raise KnobelError(
                _("{name} cannot be a name in a dictation.").format(name=quoted(word))
            )
        self.names.add(word)
        if len(self.names) > MAX_DICTATED_CELLS:
            cause = _("A dictation has up to {limit} cells.")
            raise KnobelError(cause.format(limit=MAX_DICTATED_CELLS))

    def _puzzle(self) -> Puzzle:
        from knobel.maze.geometry.polygons_for_contacts import sketch_polygons
        from knobel.maze.geometry.rings_from_contacts import rings_from_contacts

        names = cell_names(len(self.names), self.cells)
        rings = rings_from_contacts(self.edges, names)
        notes = []
        if len(names) != MODULE_CELLS:
            # A cell with three neighbours can be left out without leaving a gap.
            notes.append(
                _("A module has 10 cells, but {count} were named.").format(count=len(names))
            )
        if 0 < len(self.keys) < len(KEY_COLOURS):
            notes.append(_("Not all three keys were named, so there is no route yet."))
        has_keys = len(self.keys) == len(KEY_COLOURS)
        return Puzzle(
            layout=Layout(names, rings, sketch_polygons(rings)),
            serial=self.serial,
            keys=tuple(key for _colour, key in sorted(self.keys.items())) if has_keys else None,
            warnings=tuple(notes),
            origin=self.origin,
        )
