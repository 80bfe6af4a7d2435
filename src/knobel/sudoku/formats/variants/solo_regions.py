"""A jigsaw's regions in a Solo ID: the inner edges in turn, as runs of open ones between walls."""

from string import ascii_lowercase

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.sudoku.shape import Shape

# `_` is a wall, and a letter is so many open edges and then a wall. The last has no wall.
_RUNS = "_" + ascii_lowercase
_LONGEST_RUN = 25


def read_regions(text: str, size: int) -> list[list[int]]:
    is_open: list[bool] = []
    for letter in text:
        run = _RUNS.find(letter)
        is_open += [True] * min(run, _LONGEST_RUN) + [False] * (run <= _LONGEST_RUN)
    edges = _inner_edges(size)
    region_of = {cell: [cell] for cell in range(size**2)}
    for (one, other), is_joined in zip(edges, is_open, strict=False):
        if is_joined and region_of[one] is not region_of[other]:
            merged = region_of[one] + region_of[other]
            region_of.update(dict.fromkeys(merged, merged))
    is_whole = len(is_open) == len(edges) + 1 and set(text) <= set(_RUNS)
    if not is_whole or {len(region) for region in region_of.values()} != {size}:
        raise KnobelError(_("The regions in this game ID are damaged or cut off."))
    return [region for cell, region in region_of.items() if cell == min(region)]


def written_regions(shape: Shape) -> str:
    regions = [shape.unit_masks[unit] for unit in shape.blocks]
    text, run = "", 0
    for one, other in _inner_edges(shape.size):
        if not any(mask >> one & mask >> other & 1 for mask in regions):
            text, run = text + _RUNS[run], 0
        elif (run := run + 1) > _LONGEST_RUN:
            text, run = text + _RUNS[-1], 1
    return text + _RUNS[run]


def _inner_edges(size: int) -> list[tuple[int, int]]:
    steps = [(line, step) for line in range(size) for step in range(size - 1)]
    across = [(row * size + column, row * size + column + 1) for row, column in steps]
    return across + [(row * size + column, (row + 1) * size + column) for column, row in steps]
