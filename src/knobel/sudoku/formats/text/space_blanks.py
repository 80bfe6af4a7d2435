"""Rows between bars whose blanks are spaces: tables as in Markdown, and frames.

In a frame, only its position says which cell a symbol is in, so the bars have to line up.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from knobel.errors import KnobelError, Place
from knobel.messages import _
from knobel.sudoku.formats.text.rows import (
    BLANK_MARKS,
    MAX_ROW_CELLS,
    Kind,
    Row,
    counts_up,
    is_cell,
    is_heading,
    table_row,
)
from knobel.sudoku.shape import MIN_SIZE

# What a damaged line may leave of the smallest grid.
_MIN_ROWS = MIN_SIZE // 2
_MAX_STACKS = 8
_RULE = re.compile(r"[\s|:.'*]*[-=+][-=+\s|:.'*]*")

Value = TypeVar("Value", bound=Hashable)


def with_space_blanks(rows: Iterable[Row], place: Place) -> Iterator[Row]:
    """The same rows, with each such table or frame cut anew."""
    held: list[Row] = []
    barred = 0
    for row in rows:
        is_rule = row.kind in (Kind.GAP, Kind.BLANKS) and (row.text or barred < MIN_SIZE - 1)
        if _is_barred(row) and barred <= MAX_ROW_CELLS:
            barred += 1
        elif not (held and is_rule and _is_barred(held[-1])):
            yield from _recut(held, place)
            held, barred = [], int(_is_barred(row))
            if not barred:
                yield row
                continue
        held.append(row)
    yield from _recut(held, place)


def _is_barred(row: Row) -> bool:
    return "|" in row.text and not _RULE.fullmatch(row.text)


def _recut(held: list[Row], place: Place) -> list[Row]:
    barred = [row for row in held if _is_barred(row)]
    if len(barred) < _MIN_ROWS or _shows_every_cell(barred):
        return held
    bars = _commonest(row.text.count("|") for row in barred)
    # A title or the columns' labels may have bars of their own.
    barred = [row for row in barred if _belongs(row, bars)]
    parts = [row.text.split("|") for row in barred]
    usual = [its for its in parts if len(its) == bars + 1]
    has_left, has_right = (_is_margin([its[edge] for its in usual]) for edge in (0, -1))
    stacks = [its[has_left : len(its) - has_right] for its in parts]
    count = bars + 1 - has_left - has_right
    texts = [text.strip() for its in stacks for text in its]
    holds_groups = count < MIN_SIZE or any(len(text) > 1 for text in texts)
    is_tall = len(barred) > count + 1 or (count < MIN_SIZE and len(held) > count)
    if 1 < count <= _MAX_STACKS and is_tall and holds_groups:
        new = _frame_rows(barred, stacks, place, is_closed=has_right)
    elif count >= MIN_SIZE and 4 * sum(is_cell(text or ".") for text in texts) >= 3 * len(texts):
        new = [table_row(row.line, _fields(row, has_left, has_right)) for row in barred]
    else:
        new = []
    if new and new[0].entry:
        return new
    replacements = dict(zip(barred, new, strict=False))
    return [replacements.get(row, row) for row in held]


def _shows_every_cell(rows: list[Row]) -> bool:
    """Where blanks have a mark, or there are none, a space is only a space."""
    marked = sum(
        bool(BLANK_MARKS.intersection(row.text)) or max(map(row.cells.count, "0X")) > 1
        for row in rows
    )
    is_full = all(row.kind is Kind.CELLS and len(row.cells) >= len(rows) for row in rows)
    return is_full or 3 * marked > len(rows)


def _commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def _belongs(row: Row, usual_bars: int) -> bool:
    surplus = abs(row.text.count("|") - usual_bars)
    has_words = row.kind is Kind.PROSE and re.search(r"[A-Z]{5}", row.text)
    return not (surplus and (has_words or is_heading(row)))


def _is_margin(texts: list[str]) -> bool:
    filled = [text.strip() for text in texts if text.strip()]
    return len(filled) <= len(texts) // 8 or counts_up(filled)


def _fields(row: Row, has_left: bool, has_right: bool) -> list[str]:
    fields = row.text.split("|")
    # What stands outside the bars is kept, since it may be a cell whose bar is missing.
    start, end = has_left and not fields[0].strip(), has_right and not fields[-1].strip()
    return fields[start : len(fields) - end]


def _frame_rows(
    rows: list[Row], stacks: list[list[str]], place: Place, *, is_closed: bool
) -> list[Row]:
    """The rows with their cells, or one refusal, or nothing if this is some other table."""
    if not is_closed:
        # Editors trim the last stack where no bar closes it.
        width = max(len(text) for its in stacks for text in (its[0], its[-1]))
        stacks = [[*its[:-1], its[-1].ljust(width)] for its in stacks]
    widths = _commonest(tuple(map(len, its)) for its in stacks)
    # A row too many or too few is let through here, to be reported as such.
    box_columns = max(2, round((len(rows) - is_heading(rows[0]) / 10) / len(widths)))
    cut = [_cells(its, box_columns) if tuple(map(len, its)) == widths else None for its in stacks]
    misfits = [row for row, cells in zip(rows, cut, strict=True) if cells is None]
    if not misfits:
        return [
            replace(row, kind=Kind.CELLS, cells=cells or (), groups=len(widths))
            for row, cells in zip(rows, cut, strict=True)
        ]
    words = [word for its in stacks for text in its for word in text.split()]
    if 2 * len(misfits) > len(rows) and 2 * sum(map(is_cell, words)) < len(words):
        return []
    cause = _("The bars and symbols of this row do not line up with the grid's columns.")
    refusal = KnobelError(cause, place.on_line(misfits[0].line))
    return [Row(misfits[0].line, Kind.WHOLE, entry=refusal)]


def _cells(stacks: list[str], box_columns: int) -> list[str] | None:
    cells: list[str] = []
    for text in stacks:
        is_padded = len(text) == box_columns + 2 and text[0] == text[-1] == " "
        if (slots := _slots(text[1:-1] if is_padded else text, box_columns)) is None:
            return None
        cells += slots
    return cells


def _slots(text: str, count: int) -> list[str] | None:
    if len(text) < count or count < len(text) < 2 * count - 1:
        return None
    cells = [""] * count
    for symbol in re.finditer(r"\S" if len(text) == count else r"\S+", text):
        slot = (symbol.start() + symbol.end()) * count // (2 * len(text))
        if cells[slot] or len(symbol[0]) > 2:
            return None
        cells[slot] = symbol[0]
    return cells
