"""Framed grids whose blanks are spaces, where only its position says which cell a symbol is in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from knobel.sudoku.formats.text.rows import MAX_ROW_CELLS, Kind, Row, counts_up, is_cell, table_row
from knobel.sudoku.shape import MIN_SIZE

_ONLY_SYMBOLS_AND_BARS = re.compile(r"[^-._*+=:|]*\|[^-._*+=:]*")


def with_space_blanks(rows: Iterable[Row]) -> Iterator[Row]:
    """The same rows, with each such frame cut anew."""
    held: list[Row] = []
    framed = 0
    for row in rows:
        if _is_framed(row) and framed <= MAX_ROW_CELLS:
            held.append(row)
            framed += 1
            continue
        is_rule = row.kind in (Kind.GAP, Kind.BLANKS) and (row.text or framed < MIN_SIZE)
        if held and is_rule and _is_framed(held[-1]):
            held.append(row)
            continue
        if held:
            yield from _recut(held)
            held, framed = [], 0
        yield row
    yield from _recut(held)


def _is_framed(row: Row) -> bool:
    return "|" in row.text and _ONLY_SYMBOLS_AND_BARS.fullmatch(row.text) is not None


def _recut(held: list[Row]) -> list[Row]:
    framed = [row for row in held if _is_framed(row)]
    if len(framed) < MIN_SIZE or all(_has_every_cell(row, len(framed)) for row in framed):
        return held
    parts = [row.text.split("|") for row in framed]
    if len({len(row_parts) for row_parts in parts}) > 1:
        return held
    stacks = [list(stack) for stack in zip(*parts, strict=True)]
    for edge in (0, -1):
        margin = [part.strip() for part in stacks[edge]] if len(stacks) > 1 else ["-"]
        if not any(margin) or counts_up(margin):
            del stacks[edge]

    if len(framed) > len(stacks) + 1 and (cut := _cut_by_position(stacks)):
        new = [
            replace(row, kind=Kind.CELLS, cells=cells, groups=len(stacks))
            for row, cells in zip(framed, cut, strict=True)
        ]
    elif all(is_cell(part.strip() or ".") for stack in stacks for part in stack[1:]):
        new = [table_row(row.line, fields) for row, *fields in zip(framed, *stacks, strict=True)]
    else:
        return held
    by_line = {row.line: row for row in new}
    return [by_line.get(row.line, row) for row in held]


def _has_every_cell(row: Row, size: int) -> bool:
    return row.kind is Kind.CELLS and len(row.cells) >= size


def _cut_by_position(stacks: list[list[str]]) -> list[list[str]] | None:
    """Each stack holds one text a row. None means that they do not line up as a square."""
    size = len(stacks[0])
    # A row too many or too few is let through here, to be reported as such.
    box_columns = round(size / len(stacks))
    if abs(box_columns * len(stacks) - size) > 1:
        return None
    rows: list[list[str]] = [[] for _row in range(size)]
    for stack in stacks:
        width = max(map(len, stack))
        if stack is stacks[-1]:
            # Editors trim the last stack where no bar closes it.
            width = max(width, len(stacks[0][0]))
        elif any(len(part) != width for part in stack):
            return None
        texts = [part.ljust(width) for part in stack]
        if width == box_columns + 2 and all(text[0] == text[-1] == " " for text in texts):
            texts = [text[1:-1] for text in texts]
        for row, text in zip(rows, texts, strict=True):
            if (cells := _slots(text, box_columns)) is None:
                return None
            row.extend(cells)
    return rows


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
