"""Grids of candidates. They are not read, but must not pass for something else."""

import re
from collections.abc import Iterable, Iterator

from knobel.errors import KnobelError, Place
from knobel.messages import _
from knobel.sudoku.alphabets import usual_alphabets
from knobel.sudoku.formats.text.rows import Kind, Row

_SIZES = (6, 9, 12, 16)
_SIZE_BY_CANDIDATES = {size**3: size for size in (6, 9, 16)}
# With the signs by which forums point out a step.
_WORD = re.compile(r"[^\s|:!,;]+")
_CANDIDATES = re.compile(r"[^\w.]*([0-9A-G]+)[^\w.]*")


def pencil_marks_refusal(place: Place) -> KnobelError:
    cause = _(
        "These are pencil marks, which list the candidates of each cell. "
        "They cannot be read yet; give the puzzle's clues instead."
    )
    return KnobelError(cause, place)


def is_candidate_line(word: str) -> bool:
    """Each cell has one place for each symbol, which holds that symbol or a blank."""
    size = _SIZE_BY_CANDIDATES.get(len(word))
    return size is not None and any(
        all(char in (".", "0", alphabet[index % size]) for index, char in enumerate(word))
        for alphabet in usual_alphabets(size)
    )


def without_pencil_grids(rows: Iterable[Row], place: Place) -> Iterator[Row]:
    """The same rows, with one refusal in place of each pencil-mark grid."""
    held: list[Row] = []
    cells: list[list[str]] = []
    for row in rows:
        words = _candidates(row)
        is_rule = row.kind in (Kind.GAP, Kind.BLANKS) and len(held) < 3 * len(cells)
        if cells and not is_rule and len(words) != len(cells[0]):
            yield from held
            held, cells = [], []
        if not (words or (cells and is_rule)):
            yield row
            continue
        held.append(row)
        cells += [words] if words else []
        if len(cells) == len(cells[0]):
            refusal = pencil_marks_refusal(place.on_line(held[0].line))
            yield from [Row(row.line, Kind.WHOLE, entry=refusal)] if _are_lists(cells) else held
            held, cells = [], []
    yield from held


def _candidates(row: Row) -> list[str]:
    if row.tabular:
        words = [cell for cell in row.cells if cell]
    else:
        words = [] if row.kind is Kind.GAP else _WORD.findall(row.text)
    if len(words) not in _SIZES:
        return []
    matches = [match[1] for word in words if (match := _CANDIDATES.fullmatch(word))]
    return matches if len(matches) == len(words) else []


def _are_lists(cells: list[list[str]]) -> bool:
    size = len(cells)
    lists = sum(
        len(word) > 1 and list(word) == sorted(set(word)) and not _is_symbol(word, size)
        for row in cells
        for word in row
    )
    return lists >= size and len({len(word) for row in cells for word in row}) > 1


def _is_symbol(word: str, size: int) -> bool:
    return word.isdecimal() and int(word) <= size
