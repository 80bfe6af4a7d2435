"""Work out a grid's alphabet and its marks for a blank, and turn its cells into values."""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from knobel.errors import Note
from knobel.messages import _, quoted
from knobel.sudoku.alphabets import Alphabet, alphabet_name, usual_alphabets
from knobel.sudoku.shape import Shape

_SURE_BLANKS = frozenset(".*_-")
# Beside another mark, one of these is more likely a symbol or a slip than a blank.
_BLANKS_IF_ALONE = frozenset("0X+?")
# With its address after it, this stands for a spreadsheet's cell whose value is unknown.
LOST_VALUE = "\ufffc"


class StrayCell(Exception):  # noqa: N818 - becomes a KnobelError once its line is known
    def __init__(self, cell: int, cause: str, option: str | None) -> None:
        super().__init__(cause)
        self.cell = cell
        self.cause = cause
        self.option = option


class _Reading(NamedTuple):
    alphabet: Alphabet
    blanks: frozenset[str]
    in_doubt: bool
    values: dict[str, int]
    # The same as a table for str.translate.
    translation: dict[int, int]


def read_symbols(
    cells: Sequence[str],
    named: Alphabet | None,
    previous: Alphabet | None,
    notes: list[str],
    shape: Shape | None = None,
) -> tuple[Alphabet, bytes]:
    """`previous` is the alphabet of the file's last grid. Doubts are added to `notes`."""
    size = shape.size if shape else isqrt(len(cells))
    reading = _choose(size, frozenset(cells), has_many_zeros(cells, size), named, previous)
    if reading is None:
        raise _stray_cell(cells, size, named, previous, shape)
    if reading.in_doubt:
        note = _("The symbols are taken as {alphabet}.")
        notes.append(Note(note.format(alphabet=alphabet_name(reading.alphabet)), option="symbols"))
    # An empty cell among marked blanks may have lost its clue.
    if len(reading.blanks) > 1:
        marks = ", ".join(map(quoted, sorted(reading.blanks)))
        notes.append(_("All of {marks} are taken as blanks.").format(marks=marks))
    if isinstance(cells, str):
        return reading.alphabet, cells.translate(reading.translation).encode()
    return reading.alphabet, bytes(map(reading.values.__getitem__, cells))


def has_many_zeros(cells: Sequence[str], size: int) -> bool:
    """Too many for a symbol, which occurs once a row at most, give or take a typo."""
    return cells.count("0") > len(cells) // size + 2


@lru_cache(maxsize=256)
def _choose(
    size: int,
    seen: frozenset[str],
    many_zeros: bool,
    named: Alphabet | None,
    previous: Alphabet | None,
) -> _Reading | None:
    fitting = [
        alphabet
        for alphabet in _candidates(size, named, previous)
        if _are_blanks(seen.difference(alphabet, [""]), size, bool(named) or many_zeros)
        and (named or not (many_zeros and "0" in alphabet))
    ]
    if not fitting:
        return None
    if len(fitting) > 1 and not any(cell.isdecimal() for cell in seen) and previous not in fitting:
        fitting.sort(key=lambda alphabet: not (seen & set(alphabet) and alphabet[0] == "A"))
    # "0" is a symbol, where it can be one, beside another kind of blank and in a large solution.
    if "0" in seen and (seen & _SURE_BLANKS or "" in seen or size > 9):
        fitting.sort(key=lambda alphabet: "0" not in alphabet)
    alphabet = fitting[0]
    # Small puzzles often lack a digit, and nobody doubts 1-9 for that.
    is_evident = named or seen.issuperset(alphabet) or (size <= 9 and alphabet[0] == "1")
    in_doubt = not is_evident and (len(fitting) > 1 or not {alphabet[0], alphabet[-1]} <= seen)
    values = dict.fromkeys(seen, 0) | {symbol: value for value, symbol in enumerate(alphabet, 1)}
    translation = {ord(cell): value for cell, value in values.items() if len(cell) == 1}
    return _Reading(alphabet, seen.difference(alphabet), in_doubt, values, translation)


def _candidates(size: int, named: Alphabet | None, previous: Alphabet | None) -> list[Alphabet]:
    if named:
        return [named]
    preferred = [previous] if previous and len(previous) == size else []
    return list(dict.fromkeys([*preferred, *usual_alphabets(size)]))


def _are_blanks(marks: frozenset[str], size: int, zero_may_mix: bool) -> bool:
    if len(marks) == 1 and marks <= _BLANKS_IF_ALONE:
        return True
    return marks - {"0"} <= _SURE_BLANKS and ("0" not in marks or zero_may_mix or size <= 9)


def lost_value_text(address: str) -> str:
    cause = _("Cell {address} holds an error, or a formula without its result.")
    return cause.format(address=address)


def _stray_cell(
    cells: Sequence[str],
    size: int,
    named: Alphabet | None,
    previous: Alphabet | None,
    shape: Shape | None,
) -> StrayCell:
    """Blame the first cell outside the alphabet that explains the most."""

    def strays(alphabet: Alphabet) -> list[int]:
        usable = set(alphabet)
        if not named and has_many_zeros(cells, size):
            usable.discard("0")
        others = (_SURE_BLANKS | _BLANKS_IF_ALONE).difference(usable)
        blank = max(sorted(others), key=cells.count)
        allowed = usable | {"", blank} | (_SURE_BLANKS if blank in {*_SURE_BLANKS, "0"} else set())
        if blank == "0" and not has_many_zeros(cells, size) and size > 9:
            allowed -= _SURE_BLANKS
        return [index for index, cell in enumerate(cells) if cell not in allowed]

    candidates = [alphabet for alphabet in _candidates(size, named, previous) if strays(alphabet)]
    alphabet = min(candidates or usual_alphabets(size), key=lambda option: len(strays(option)))
    cell = next(iter(strays(alphabet)), 0)
    if cells[cell].startswith(LOST_VALUE):
        return StrayCell(cell, lost_value_text(cells[cell][1:]), None)
    row, column = shape.places[cell] if shape else divmod(cell, size)
    cause = _(
        "{text} in row {row}, column {column} of the grid (counted from 1) "
        "is neither a blank nor one of the symbols {alphabet}."
    ).format(
        text=quoted(cells[cell]), row=row + 1, column=column + 1, alphabet=alphabet_name(alphabet)
    )
    return StrayCell(cell, cause, "symbols" if not named and len(strays(alphabet)) > 2 else None)
