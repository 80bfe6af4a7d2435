"""Random solution grids, made band by band without search.

Each box first deals its symbols to its columns, so that no column gets one twice. In a band, every
column then has as many symbols as there are rows, and every symbol as many columns. Such a regular
bipartite graph always splits into perfect matchings, and those are the rows. Every grid can arise.
"""

from collections.abc import Sequence
from random import Random

from knobel.sudoku.matching import Matching
from knobel.sudoku.shape import Shape


def random_solution(shape: Shape, rng: Random) -> bytes:
    size, height, width = shape.size, shape.box_rows, shape.box_columns
    missing = [set(range(size)) for _column in range(size)]
    rows = []
    for _band in range(width):
        dealt: list[set[int]] = [set() for _column in range(size)]
        for left in range(0, size, width):
            columns = [*range(left, left + width)] * height
            symbols = _random_matching([missing[column] for column in columns], rng)
            for column, symbol in zip(columns, symbols, strict=True):
                missing[column].remove(symbol)
                dealt[column].add(symbol)
        band = []
        for _row in range(height):
            band.append(_random_matching(dealt, rng))
            for left_over, symbol in zip(dealt, band[-1], strict=True):
                left_over.remove(symbol)
        # The last row and the last band had no choice, so they must not always come last.
        rng.shuffle(band)
        rows.append(band)
    rng.shuffle(rows)
    return bytes(symbol + 1 for band in rows for row in band for symbol in row)


def _random_matching(options: Sequence[set[int]], rng: Random) -> list[int]:
    """One of its options for each item, all different."""
    # Several times as fast as `shuffle`.
    items = sorted(range(len(options)), key=lambda _item: rng.random())
    symbols = sorted(items, key=lambda _symbol: rng.random())
    bit_of = {symbol: 1 << rank for rank, symbol in enumerate(symbols)}
    matching = Matching([sum(map(bit_of.__getitem__, options[item])) for item in items])
    chosen = [0] * len(options)
    for item, rank in matching.pairs():
        chosen[items[item]] = symbols[rank]
    return chosen
