"""The game's log: a drawing for each module, then JSON lines on its derivation and its play."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import dist
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from knobel.errors import KnobelError, Place
from knobel.files.sources import TextLine
from knobel.maze import layout as layouts
from knobel.maze.geometry.polygons import Point, contains
from knobel.maze.history import History
from knobel.maze.layout import Layout
from knobel.maze.puzzle import Puzzle
from knobel.messages import _

_TAGGED = re.compile(r"\[Voronoi Maze #(\d{1,9})\](=svg\[[^\]]*\]| (?=\{))(.*)")
_NUMBER = re.compile(r"-?[\d.]+(?:[eE][-+]?\d+)?")
# An unsolved module may still strike later. It is handed out once so many newer ones wait.
_MAX_WAITING_MODULES = 200
_DAMAGE = (ValueError, SyntaxError, LookupError, TypeError, RecursionError)


def logged_puzzles(lines: Iterable[TextLine], place: Place) -> Iterator[Puzzle | KnobelError]:
    waiting: dict[int, _Module] = {}
    newest_handed_out = 0
    for line in lines:
        if "[Voronoi Maze #" not in line.text or not (tagged := _TAGGED.search(line.text)):
            continue
        number, is_drawing = int(tagged[1]), tagged[2] != " "
        if is_drawing and number in waiting:
            # The numbers start again: these are the logs of several launches in one file.
            yield from (module.result() for module in waiting.values())
            waiting.clear()
        if is_drawing or (number not in waiting and number > newest_handed_out):
            waiting[number] = _Module(number, place.on_line(line.number))
        if number in waiting:
            waiting[number].add(tagged[3], is_drawing, place.on_line(line.number))
        while waiting and (
            next(iter(waiting.values())).history.solved or len(waiting) > _MAX_WAITING_MODULES
        ):
            newest_handed_out = next(iter(waiting))
            yield waiting.pop(newest_handed_out).result()
    yield from (module.result() for module in waiting.values())


class _Module:
    def __init__(self, number: int, origin: Place) -> None:
        self.history = History(module=number)
        self._origin = origin
        self._puzzle: Puzzle | None = None
        self._lines: dict[int, layouts.Line] = {}
        self._fault: KnobelError | None = None

    def add(self, text: str, is_drawing: bool, place: Place) -> None:
        try:
            if is_drawing:
                self._read_drawing(fromstring(text))
            elif self._puzzle:
                self._read_event(json.loads(text), self._puzzle)
        except _DAMAGE:
            cause = _("This line of module {module} is damaged.").format(module=self.history.module)
            if self._puzzle:
                # The drawing alone gives the maze.
                warnings = (*self._puzzle.warnings[:9], place.prefix(cause))
                self._puzzle = replace(self._puzzle, warnings=warnings)
            else:
                self._fault = KnobelError(cause, place)

    def result(self) -> Puzzle | KnobelError:
        cause = _("The log lacks the drawing of module {module}.").format(
            module=self.history.module
        )
        return self._puzzle or self._fault or KnobelError(cause, self._origin)

    def _read_drawing(self, drawing: Element) -> None:
        rooms = _numbered_paths(drawing, "room")
        layout = Layout.from_polygons([rooms[number] for number in range(len(rooms))])
        self._lines = {
            number: _line_between(layout, ends)
            for number, ends in _numbered_paths(drawing, "edgepath").items()
        }
        markers = [marker.get("id", "") for marker in drawing.iterfind(".//{*}marker")]
        keys = [
            _cell_at(layout, _points(path.get("transform", ""))[0])
            for path in drawing.iterfind("{*}path[@class='key']")
        ]
        self._puzzle = Puzzle(
            layout=layout,
            serial=markers[0].split("-")[1],
            keys=tuple(keys) or None,
            history=self.history,
            origin=self._origin,
        )

    def _read_event(self, event: dict[str, Any], puzzle: Puzzle) -> None:
        history, names = self.history, dict(enumerate(puzzle.layout.cells))
        if "isRoom" in event:
            history.number = int(event["old"])
            history.border_cells = tuple(names[cell] for cell in event["arr"])
            history.start_cell = names[event["sel"]]
        elif "isStep" in event:
            options = tuple(self._lines[line] for line in event["arr"])
            history.picks[len(event["passable"])] = options, self._lines[event["sel"]]
        elif "isFinal" in event:
            history.passable = tuple(sorted(self._lines[line] for line in event["passable"]))
            self._puzzle = replace(puzzle, keys=tuple(names[cell] for cell in event["keys"]))
        elif "isStrike" in event:
            history.strikes.append((names[event["from"]], names[event["to"]]))
        elif "isSolve" in event:
            history.solved = True


def _numbered_paths(drawing: Element, kind: str) -> dict[int, list[Point]]:
    paths = {}
    for path in drawing.iterfind("{*}path"):
        if match := re.fullmatch(rf"{kind} {kind}-(\d+)", path.get("class", "")):
            paths[int(match[1])] = _points(path.get("d", ""))
    return paths


def _points(text: str) -> list[Point]:
    """The drawing's y axis points down."""
    numbers = [float(number) for number in _NUMBER.findall(text)]
    return [(x, 1 - y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _line_between(layout: Layout, ends: list[Point]) -> layouts.Line:
    first, second = (
        name
        for name, polygon in zip(layout.cells, layout.polygons, strict=True)
        if all(any(dist(end, corner) < 1e-6 for corner in polygon) for end in ends)
    )
    return first, second


def _cell_at(layout: Layout, point: Point) -> str:
    return layout.cells[[contains(polygon, point) for polygon in layout.polygons].index(True)]
