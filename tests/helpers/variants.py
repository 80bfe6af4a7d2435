"""Other people's variants, built straight from their records."""

from knobel.sudoku.grid import Grid
from knobel.sudoku.variants.variant import variant_of

from helpers.support import shared_records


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
