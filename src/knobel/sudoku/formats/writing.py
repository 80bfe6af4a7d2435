"""The text formats that `--to` names. Each reads back with the same clues."""

from collections.abc import Callable
from functools import lru_cache

from knobel.sudoku.alphabets import Alphabet, alphabet_name, numbers_from_one, usual_alphabets
from knobel.sudoku.formats.raw_grid import setting_text
from knobel.sudoku.formats.solo import game_id
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import cells_name


def as_grid(grid: Grid) -> str:
    """Framed rows, under comments with all that the rows do not show."""
    settings = {
        "title": grid.title is not None and setting_text(grid.title),
        "level": grid.level is not None and setting_text(grid.level),
        "rating": grid.rating is not None and str(grid.rating),
        "symbols": not _alphabet_is_evident(grid) and alphabet_name(grid.symbols),
        "box": grid.box[0] != grid.box[1] and str(grid.shape),
        "answer_cells": cells_name(grid.answer_cells, grid.symbols),
    }
    comments = [f"# {key}: {value}" for key, value in settings.items() if value]
    return "\n".join([*comments, str(grid)])


def as_line(grid: Grid) -> str:
    return line_of(grid.values, grid.symbols)


def line_of(values: bytes, symbols: Alphabet) -> str:
    if table := _ascii_table(symbols):
        return values.translate(table).decode()
    joint = " " if max(map(len, symbols)) > 1 else ""
    return joint.join(map((".", *symbols).__getitem__, values))


@lru_cache(maxsize=64)
def _ascii_table(symbols: Alphabet) -> bytes | None:
    characters = "".join(symbols).encode()
    return (b"." + characters).ljust(256) if len(characters) == len(symbols) else None


def as_csv(grid: Grid) -> str:
    size = grid.size
    lines = grid.shape.units[: 2 * size]
    # Spreadsheets drop empty rows and columns at the edge, so such a grid gets dots.
    blank = "" if all(any(grid.values[cell] for cell in line) for line in lines) else "."
    cells = [symbol or blank for symbol in grid.cells]
    return "\n".join(",".join(cells[top : top + size]) for top in range(0, size * size, size))


def _alphabet_is_evident(grid: Grid) -> bool:
    if grid.size <= 9:
        return grid.symbols == numbers_from_one(grid.size)
    shows_all = len(set(grid.values) - {0}) == grid.size
    few_zeros = grid.cells.count("0") <= grid.size
    return shows_all and few_zeros and grid.symbols in usual_alphabets(grid.size)


WRITERS: dict[str, Callable[[Grid], str]] = {
    "grid": as_grid,
    "line": as_line,
    "csv": as_csv,
    "solo": game_id,
}
