"""Alphabets: the symbols of a puzzle in order, and names such as 0-F for them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from string import ascii_uppercase, digits

from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.sudoku.shape import MAX_SIZE, shapes_of_size

Alphabet = tuple[str, ...]

_CHARACTERS = tuple(digits + ascii_uppercase)
_NUMBERS = tuple(str(number) for number in range(100))
_SYMBOL = re.compile(r"[^\W_]|[1-9][0-9]")
_RANGE = re.compile(r"([0-9]{1,2}|[A-Z])-([0-9]{1,2}|[A-Z])")

HEXADECIMAL = _CHARACTERS[:16]


@cache
def usual_alphabets(size: int) -> tuple[Alphabet, ...]:
    """The alphabets that are recognised without being named, likeliest first."""
    from_zero, from_one = _CHARACTERS[:size], _CHARACTERS[1 : size + 1]
    ranked = [
        *((from_zero, from_one) if size in (16, 36) else (from_one, from_zero)),
        _CHARACTERS[10 : size + 10],
        _NUMBERS[1 : size + 1],
        _NUMBERS[:size],
    ]
    return tuple(dict.fromkeys(alphabet for alphabet in ranked if len(alphabet) == size))


@cache
def numbers_from_one(size: int) -> Alphabet:
    return tuple(map(str, range(1, size + 1)))


def parse_alphabet(symbols: str | Sequence[str]) -> Alphabet:
    """Read ranges (`0-F`, `1-16`, `1-9A-P`), a list (`1,2,X,Y`) or a word (`WORD`)."""
    if isinstance(symbols, str):
        alphabet = tuple(_expand(symbols.upper()))
    else:
        alphabet = tuple(str(symbol).upper() for symbol in symbols)
    check_alphabet(alphabet)
    return alphabet


@lru_cache(maxsize=64)
def check_alphabet(alphabet: Alphabet) -> None:
    for symbol in alphabet:
        if not _SYMBOL.fullmatch(symbol) or symbol != symbol.upper():
            cause = _("{text} cannot be a symbol. Use letters and numbers, such as 0-F or 1-16.")
            raise KnobelError(cause.format(text=quoted(symbol)))
    if len(set(alphabet)) < len(alphabet):
        twice = next(symbol for symbol in alphabet if alphabet.count(symbol) > 1)
        raise KnobelError(_("The alphabet has {symbol} twice.").format(symbol=twice))
    if not shapes_of_size(len(alphabet)):
        cause = _("No grid up to {size}x{size} has an alphabet of {count} symbols.")
        raise KnobelError(cause.format(size=MAX_SIZE, count=len(alphabet)))


def check_alphabet_fits(alphabet: Alphabet, size: int) -> None:
    if len(alphabet) != size:
        cause = _("The alphabet has {count} symbols, but the grid is {size}x{size}.")
        raise KnobelError(cause.format(count=len(alphabet), size=size))


def alphabet_name(alphabet: Alphabet) -> str:
    """Text from which `parse_alphabet` makes the same alphabet."""
    as_range = f"{alphabet[0]}-{alphabet[-1]}"
    return as_range if _span(alphabet[0], alphabet[-1]) == alphabet else " ".join(alphabet)


def _expand(text: str) -> list[str]:
    words = text.replace(",", " ").split()
    symbols: list[str] = []
    for word in words:
        if len(words) > 1 and word in _NUMBERS:
            symbols.append(word)
            continue
        for part in re.finditer(rf"{_RANGE.pattern}|.", word):
            symbols.extend((part[1] and _span(part[1], part[2])) or [part[0]])
    return symbols


def _span(first: str, last: str) -> Alphabet:
    for order in (_NUMBERS, _CHARACTERS):
        if first in order and last in order:
            return order[order.index(first) : order.index(last) + 1]
    return ()
