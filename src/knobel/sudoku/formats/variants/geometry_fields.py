"""The fields of a record that hold a variant's geometry. A plain grid has none of them."""

from collections.abc import Iterator, Mapping
from typing import Any

from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.sudoku.alphabets import Alphabet
from knobel.sudoku.shape import Shape
from knobel.sudoku.variants.variant import Variant, variant_of

GEOMETRY_KEYS = ("cells", "units", "rules", "allowed", "also_at")


def geometry_fields(shape: Shape, symbols: Alphabet) -> dict[str, Any]:
    if not isinstance(shape, Variant):
        return {}
    _size, places, units, rules, allowed, also_at = shape.definition
    fields = {
        "cells": places,
        "units": units,
        "rules": rules,
        "allowed": {str(cell): [symbols[it - 1] for it in values] for cell, values in allowed},
        "also_at": {str(cell): more for cell, more in also_at},
    }
    return {key: value for key, value in fields.items() if value or key == "units"}


def shape_from_fields(fields: Mapping[str, Any], symbols: Alphabet) -> Shape:
    value_of = {symbol: value for value, symbol in enumerate(symbols, 1)}
    return variant_of(
        len(symbols),
        _places(fields.get("cells"), "cells"),
        [_numbers(unit, "units") for unit in _list(fields.get("units"), "units")],
        [str(rule).lower() for rule in _list(fields.get("rules") or [], "rules")],
        [
            (cell, [value_of.get(str(symbol).upper(), 0) for symbol in _list(allowed, "allowed")])
            for cell, allowed in _by_cell(fields, "allowed")
        ],
        [(cell, _places(more, "also_at")) for cell, more in _by_cell(fields, "also_at")],
    )


def _by_cell(fields: Mapping[str, Any], key: str) -> Iterator[tuple[int, object]]:
    table = fields.get(key) or {}
    if not isinstance(table, dict) or not all(it.isdecimal() and len(it) < 9 for it in table):
        raise _malformed(key)
    return ((int(cell), value) for cell, value in table.items())


def _places(value: object, key: str) -> list[list[int]]:
    places = [_numbers(place, key) for place in _list(value, key)]
    if any(len(place) != 2 for place in places):
        raise _malformed(key)
    return places


def _numbers(value: object, key: str) -> list[int]:
    numbers = _list(value, key)
    if any(type(number) is not int for number in numbers):
        raise _malformed(key)
    return numbers


def _list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise _malformed(key)
    return list(value)


def _malformed(key: str) -> KnobelError:
    examples = {
        "cells": "[[0, 0], [0, 1]]",
        "units": "[[0, 1, 2, 3], [0, 4]]",
        "rules": '["anti-king"]',
        "allowed": '{"0": ["1", "3"]}',
        "also_at": '{"0": [[16, 0]]}',
    }
    cause = _("The field {name} must look like {example}.")
    return KnobelError(cause.format(name=quoted(key), example=examples[key]))
