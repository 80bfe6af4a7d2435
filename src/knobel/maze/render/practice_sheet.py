"""The practice sheet: a layout, its serial number, and a table for the derivation."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate, pairwise
from string import ascii_uppercase

from knobel.graphics.booklet_pages import CAPTION_HEIGHT, MUTED, caption
from knobel.graphics.elements import (
    BLACK,
    Box,
    Drawing,
    Element,
    Font,
    Group,
    Polyline,
    Stroke,
    Text,
)
from knobel.graphics.typesetting import fitted
from knobel.maze.decoder import Decoded
from knobel.maze.puzzle import KEY_COLOURS
from knobel.maze.render.canvas import key_marker
from knobel.maze.render.derivation_table import derivation_table
from knobel.maze.render.views import picture_of
from knobel.maze.solving import Solution
from knobel.messages import _

# A sheet is designed for this width in points, and scaled down where two stand side by side.
_WIDTH = 510
_GAP = 16
_MAX_ROW_HEIGHT = 28
# The table's columns in the order in which they are filled in, each with its share of the width.
_COLUMNS = {0: 0.075, 1: 0.165, 6: 0.415, 2: 0.05, 3: 0.115, 4: 0.08, 5: 0.1}
_LETTERS_IN_A_ROW, _LETTER_ROW_HEIGHT = 4, 12
# Below this height, the letters' values do not fit between the serial number and the route.
_MIN_HEIGHT_FOR_LETTERS = 270
_LABEL = Font(9, "words", MUTED, "start")
_FRAME, _HAIRLINE, _HEAD_TINT = Stroke(BLACK, 0.9), Stroke("#808080", 0.5), "#e8e8e8"


@dataclass(frozen=True)
class Sheet:
    """An answer has the walls and the route in its picture, and its blanks filled in."""

    solution: Solution
    maze: Decoded
    heading: str
    _keyword_only: KW_ONLY
    is_answer: bool

    def draw(self, width: float, height: float) -> Drawing:
        scale = width / _WIDTH
        room = height / scale - CAPTION_HEIGHT - _GAP
        head, *rows = derivation_table(self.maze)
        if not self.is_answer:
            rows = [(step, *[""] * len(others)) for step, *others in rows]
        table_height = min(_MAX_ROW_HEIGHT * (len(rows) + 1), 0.47 * room)
        side = min(room - table_height, 0.65 * _WIDTH)
        picture = picture_of(self.solution, "route" if self.is_answer else "layout").scaled(side)
        beside = _WIDTH - side - _GAP
        facts = [*self._serial(beside, side), *self._route(beside, side)]
        table_top = CAPTION_HEIGHT + side + _GAP
        shapes: list[Element] = [
            *caption(self.heading, "", _WIDTH),
            Group([picture, Group(facts, (side + _GAP, 0))], (0, CAPTION_HEIGHT)),
            Group(list(_table([head, *rows], table_height)), (0, table_top)),
        ]
        return Drawing(width, (table_top + table_height) * scale, [Group(shapes, (0, 0), scale)])

    def _serial(self, width: float, height: float) -> Iterator[Element]:
        yield Text((0, 4), _("Serial number"), _LABEL)
        yield Text((0, 24), self.maze.serial, Font(24, "mono-bold", anchor="start"))
        if self.is_answer or height < _MIN_HEIGHT_FOR_LETTERS:
            return
        yield Text((0, 62), _("The letters in base 36"), _LABEL)
        for position, letter in enumerate(ascii_uppercase):
            row, column = divmod(position, _LETTERS_IN_A_ROW)
            at = column * width / _LETTERS_IN_A_ROW, 78 + row * _LETTER_ROW_HEIGHT
            yield Text(at, f"{letter}={int(letter, 36)}", Font(8.5, "mono", anchor="start"))

    def _route(self, width: float, height: float) -> Iterator[Element]:
        """A line to write on for each key. It begins with the cell that the leg starts from."""
        legs = [leg for leg in self.solution.legs if leg.goal in KEY_COLOURS]
        step = min(34, height / 6)
        top = height - len(legs) * step
        if legs:
            yield Text((0, top - 4), _("Route"), _LABEL)
        for number, leg in enumerate(legs, 1):
            bottom = top + number * step
            cells = " ".join([leg.start, *leg.cells]) if self.is_answer else leg.start
            yield Group(key_marker(KEY_COLOURS.index(leg.goal) + 1), (9, bottom - 9), 0.6)
            yield from fitted((26, bottom - 9), cells, Font(11, "mono", anchor="start"), width - 26)
            yield Polyline([[(24, bottom), (width, bottom)]], _HAIRLINE)


def _table(rows: Sequence[Sequence[str]], height: float) -> Iterator[Element]:
    row_height = height / len(rows)
    edges = [0, *accumulate(share * _WIDTH for share in _COLUMNS.values())]
    across = [[(0, y * row_height), (_WIDTH, y * row_height)] for y in range(1, len(rows))]
    down = [[(x, 0), (x, height)] for x in edges[1:-1]]
    yield Box((0, 0), _WIDTH, row_height, fill=_HEAD_TINT)
    yield Polyline([*across, *down], _HAIRLINE)
    yield Box((0, 0), _WIDTH, height, _FRAME)
    for number, row in enumerate(rows):
        font = Font(min(8.5, 0.62 * row_height), "mono" if number else "words-bold", anchor="start")
        for column, (left, right) in zip(_COLUMNS, pairwise(edges), strict=True):
            at = left + 4, (number + 0.5) * row_height
            yield from fitted(at, row[column], font, right - left - 7, row_height)
