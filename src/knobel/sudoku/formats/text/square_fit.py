"""Fit one square grid to some rows, leaving out labels, separators and a table's margins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from knobel.sudoku.formats.text.rows import BLANK_MARKS, Kind, Row, counts_up, is_cell
from knobel.sudoku.shape import shapes_of_size

# A spreadsheet does not store empty rows or columns at its end, so this many may be added.
# Two empty rows in one band already rule out a unique solution.
_MAX_UNSTORED = 2
_COMMON_SIZES = (4, 6, 9, 12, 16, 25, 36)


@dataclass
class Square:
    rows: list[Row]
    columns: Sequence[int]
    # How many of the offered rows it uses up.
    length: int
    # It had to be padded, or could have been padded differently.
    padded: bool = False
    ambiguous: bool = False

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def cells(self) -> list[str]:
        return [
            row.cells[column] if column < len(row.cells) else ""
            for row in self.rows
            for column in self.columns
        ]


def fit_square(rows: list[Row], *, open_ended: bool) -> Square | None:
    """The best square that starts with the first row of cells, if any.

    `open_ended` says that the rows are a spreadsheet's, which has endless empty cells.
    """
    first = next(row for row in rows if row.kind is Kind.CELLS)
    start = rows.index(first)
    marks = _blank_marks([row for row in rows if row.kind is Kind.CELLS][: len(first.cells)])
    body = rows[:start] + list(takewhile(lambda row: _belongs(row, first, marks), rows[start:]))
    squares: list[Square] = []
    # A first row that counts up may be the columns' labels, or really be the first row.
    for skip in (start + 1, 0) if is_heading(first) else (0,):
        if any(row.kind is Kind.CELLS for row in body[skip:]):
            squares += _squares(body, skip, marks, open_ended=open_ended and not marks)
    return _best(squares, body)


def _belongs(row: Row, first: Row, marks: set[str]) -> bool:
    if row.kind is not Kind.CELLS:
        return row.kind is not Kind.PROSE
    if len(row.cells) == len(first.cells):
        return True
    # Where every blank is marked, a stray separator at the end of a row does no harm.
    return bool(marks) and row.tabular and _trimmed_width(row) == _trimmed_width(first)


def _trimmed_width(row: Row) -> int:
    return max((index + 1 for index, cell in enumerate(row.cells) if cell), default=0)


def _blank_marks(rows: list[Row]) -> set[str]:
    marks = {cell for row in rows for cell in BLANK_MARKS.intersection(row.cells)}
    if any(row.cells.count("0") > 2 for row in rows):
        marks.add("0")
    return marks


def is_heading(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    # The corner above the rows' labels may hold anything.
    return counts_up(filled) or counts_up(filled[1:])


def _squares(body: list[Row], skip: int, marks: set[str], *, open_ended: bool) -> Iterator[Square]:
    solid = [row for row in body[skip:] if row.kind is Kind.CELLS]
    heading = [body[skip - 1]] if skip else []
    width = len(solid[0].cells)
    usable = [
        (index, row)
        for index, row in enumerate(body[skip:], skip)
        if row.kind is Kind.CELLS or _could_be_blank_row(row, width, marks)
    ]
    if open_ended:
        last_line = body[-1].line
        usable += [
            (len(body), Row(last_line + extra, Kind.BLANKS, tabular=True))
            for extra in range(1, _MAX_UNSTORED + 1)
        ]
    for columns in _column_choices(solid, heading, marks, open_ended=open_ended):
        for chosen in _row_choices(usable, len(columns)):
            length = chosen[-1][0] + 1
            rows = [row for _index, row in chosen]
            padded = length > len(body) or columns[-1] >= width
            if _ends_cleanly(body, chosen[0][0], length, len(columns), bool(heading)):
                yield Square(rows, columns, min(length, len(body)), padded)


def _could_be_blank_row(row: Row, width: int, marks: set[str]) -> bool:
    return row.kind is Kind.BLANKS and len(row.cells) == width and marks <= {row.cells[0]}


def _column_choices(
    solid: list[Row], heading: list[Row], marks: set[str], *, open_ended: bool
) -> Iterator[Sequence[int]]:
    width = len(solid[0].cells)
    tabular = solid[0].tabular
    filled: list[int] = list(range(width))
    if tabular:
        used = {i for row in solid + heading for i, cell in enumerate(row.cells) if is_cell(cell)}
        filled = sorted(used)
    labelled = _without_row_labels(filled, solid)
    for columns in [labelled, filled] if labelled != filled else [filled]:
        if not columns:
            continue
        span = range(columns[0], columns[-1] + 1)
        if shapes_of_size(len(columns)) and _only_spacers_between(columns, solid):
            yield columns
        if not tabular or marks:
            continue
        lowest = filled[0] + 1 if columns[0] > filled[0] else 0
        end = filled[-1] if columns[-1] < filled[-1] else width + _MAX_UNSTORED * open_ended
        for size in range(max(len(span), len(columns) + 1), len(span) + _MAX_UNSTORED + 1):
            if shapes_of_size(size):
                for left in range(max(lowest, span.stop - size), min(span.start, end - size) + 1):
                    yield range(left, left + size)


def _only_spacers_between(columns: list[int], solid: list[Row]) -> bool:
    """Columns that are left out must be empty, and part the others into equal groups."""
    runs = Counter(column - position for position, column in enumerate(columns))
    spacers = set(range(columns[0], columns[-1])).difference(columns)
    is_even = len(set(runs.values())) == 1
    return is_even and not any(row.cells[column] for row in solid for column in spacers)


def _without_row_labels(columns: list[int], solid: list[Row]) -> list[int]:
    def holds_labels(column: int, size: int) -> bool:
        return len(solid) >= size and counts_up([row.cells[column] for row in solid[:size]])

    if len(columns) > 5 and all(holds_labels(columns[i], len(columns) - 2) for i in (0, -1)):
        return columns[1:-1]
    for edge, rest in ((0, columns[1:]), (-1, columns[:-1])):
        if len(columns) > 4 and holds_labels(columns[edge], len(rest)):
            return rest
    return columns


def _row_choices(usable: list[tuple[int, Row]], size: int) -> Iterator[list[tuple[int, Row]]]:
    solid = [entry for entry in usable if entry[1].kind is Kind.CELLS][:size]
    if len(solid) == size:
        yield solid
    first = usable.index(solid[0])
    for start in range(max(0, first - size + 1), first + 1):
        chosen = usable[start : start + size]
        if len(chosen) == size and any(row.kind is Kind.BLANKS for _index, row in chosen):
            yield chosen


def _ends_cleanly(body: list[Row], start: int, end: int, size: int, headed: bool) -> bool:
    """A row too many must not pass unseen, so what follows has to be whole grids or apart."""
    after = body[end:]
    adjoining = list(takewhile(lambda row: row.kind is Kind.CELLS, after))
    if headed and adjoining and is_heading(adjoining[0]):
        return True
    if adjoining:
        return len(adjoining) % size == 0 or len(adjoining) > 2 * size
    is_banded = any(row.kind is not Kind.CELLS for row in body[start:end])
    left_over = sum(row.kind is Kind.CELLS and not is_heading(row) for row in after)
    return not (is_banded and 0 < left_over <= size // 4)


def _best(squares: list[Square], body: list[Row]) -> Square | None:
    squares = [square for square in squares if _may_have_its_empty_edges(square)]
    squares = [square for square in squares if _symbols_needed(square) <= square.size] or squares
    if len(squares) <= 1:
        return squares[0] if squares else None
    # Empty margins join a grid only if it needs them, or if they make the whole table square.
    smallest = min(square.size for square in squares)
    exact = len(body) if all(len(row.cells) == len(body) for row in body) else None
    squares = [
        square
        for square in squares
        if square.size in (smallest, exact) or square.rows[-1].kind is Kind.CELLS
    ]

    def rank(square: Square) -> tuple[int, int, int]:
        left_over = sum(row.kind is Kind.CELLS for row in body[square.length :])
        return left_over == 1, _clashes(square), square.size

    ranks = [rank(square) for square in squares]
    tied = [square for square, its in zip(squares, ranks, strict=True) if its == min(ranks)]
    if not tied[0].rows[0].tabular or all(square.cells == tied[0].cells for square in tied):
        return tied[0]
    in_corner = [square for square in tied if square.columns[0] == 0 and square.rows[0].line == 1]
    best = (in_corner or tied)[0]
    best.padded, best.ambiguous = True, not in_corner
    return best


def _may_have_its_empty_edges(square: Square) -> bool:
    """A separator at the end of each row must not turn a 9x9 with a row too many into a 10x10."""
    cells, size = square.cells, square.size
    if all(map(any, (cells[:size], cells[-size:], cells[::size], cells[size - 1 :: size]))):
        return True
    is_plausible = size in _COMMON_SIZES or _symbols_needed(square) == size
    return is_plausible and not (square.padded and _clashes(square))


def _symbols_needed(square: Square) -> int:
    symbols = set(square.cells) - BLANK_MARKS - {""}
    numbers = [int(symbol) for symbol in symbols if symbol.isdecimal() and len(symbol) < 3]
    return max([len(symbols - {"0"}), *numbers])


def _clashes(square: Square) -> int:
    symbols = [cell if cell.isalnum() and cell != "0" else "" for cell in square.cells]
    return min(len(shape.clashes(symbols)) for shape in shapes_of_size(square.size)[:2])
