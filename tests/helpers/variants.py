"""Variants for tests: made here, or built straight from other people's records."""

from dataclasses import replace

from knobel import sudoku
from knobel.sudoku.alphabets import numbers_from_one
from knobel.sudoku.grid import Grid
from knobel.sudoku.variants.named import jigsaw
from knobel.sudoku.variants.variant import variant_of

from helpers.support import shared_records

JIGSAW = ["AAAABB", "ACCABB", "CCDDBB", "CCDDDD", "EEEFFF", "EEEFFF"]


def shared_variants(name):
    return shared_records(f"sudoku/variants/{name}.jsonl")


def grid_of(record):
    symbols = tuple(record["symbols"])
    value_of = {symbol: value for value, symbol in enumerate((None, *symbols))}
    shape = variant_of(
        len(symbols),
        record["cells"],
        record["units"],
        record.get("rules", ()),
        [(int(cell), map(value_of.get, them)) for cell, them in record.get("allowed", {}).items()],
        [(int(cell), places) for cell, places in record.get("also_at", {}).items()],
    )
    return Grid(shape, symbols, bytes(map(value_of.get, record["puzzle"])))


def jigsaw_of(rows):
    letters = "".join(rows)
    regions = [[at for at, it in enumerate(letters) if it == one] for one in sorted(set(letters))]
    return jigsaw(len(rows), regions)


def puzzle_of(shape):
    symbols = numbers_from_one(shape.size)
    grid = sudoku.solve(sudoku.Grid(shape, symbols, bytes(shape.cell_count))).solution
    for cell in range(0, shape.cell_count, 2):
        fewer = replace(grid, values=grid.values[:cell] + b"\0" + grid.values[cell + 1 :])
        grid = fewer if sudoku.solve(fewer).status == "unique" else grid
    return grid
