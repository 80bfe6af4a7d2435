"""A maze as a share link. The link holds its record."""

import json
from collections.abc import Iterator
from typing import Any

from knobel.errors import KnobelError, Place
from knobel.files.links import linked_records, make_link
from knobel.maze.formats.records import json_puzzles, record_of
from knobel.maze.puzzle import Puzzle

# These follow from the rest, or tell of the file that the maze came from.
_LEFT_OUT = ("sites", "lines", "screenshot", "warnings")
_DECIMALS = (3, 6)


def link_of(puzzle: Puzzle, base: str | None = None) -> str:
    record = {key: value for key, value in record_of(puzzle).items() if key not in _LEFT_OUT}
    if puzzle.keys is None and any(puzzle.known_keys):
        record["some_keys"] = puzzle.known_keys
    # Fewer decimals make a shorter link, but must leave the same cells touching.
    shorter = (_rounded(record, decimals) for decimals in _DECIMALS)
    return make_link("maze", next((it for it in shorter if _is_same(it, puzzle)), record), base)


def linked_puzzles(text: str, place: Place) -> Iterator[Puzzle | KnobelError]:
    try:
        for record in linked_records("maze", text):
            (entry,) = json_puzzles(record, place)
            keys = record.get("some_keys")
            if isinstance(entry, Puzzle) and isinstance(keys, list):
                entry = entry.with_keys([None if key is None else str(key) for key in keys])
            yield entry
    except KnobelError as error:
        yield error.at(place)


def _rounded(record: dict[str, Any], decimals: int) -> dict[str, Any]:
    polygons = [
        [[round(x, decimals), round(y, decimals)] for x, y in polygon]
        for polygon in record["polygons"]
    ]
    return record | {"polygons": polygons}


def _is_same(record: dict[str, Any], puzzle: Puzzle) -> bool:
    (read,) = json_puzzles(json.loads(json.dumps(record)), Place())
    return isinstance(read, Puzzle) and read.layout.rings == puzzle.layout.rings
