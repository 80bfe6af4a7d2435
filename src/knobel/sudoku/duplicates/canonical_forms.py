"""A form of a grid that is the same for all of its disguises, and for no other grid.

A grid becomes a graph: two directions, their bands, the bands' lines, the symbols, and a vertex for
each filled cell, joined to its row, its column and its symbol. Two grids are the same in disguise
exactly if their graphs are isomorphic, which BLISS decides by labelling them canonically.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from itertools import combinations

from knobel.sudoku.shape import Shape
from knobel.sudoku.variants.variant import Variant

# The edition that runs in a browser has no igraph.
FINDS_EVERY_DISGUISE = find_spec("igraph") is not None

_DIRECTION, _BAND, _SYMBOL, _CELL, _LINE = range(5)
_DIGEST_BYTES = 16


def fingerprint(shape: Shape, values: bytes) -> bytes:
    """A digest of the canonical form."""
    if isinstance(shape, Variant):
        # Swapping lines or symbols would break most variants' rules.
        form: object = shape.definition, values
    else:
        form = _graph_form(shape, values) if FINDS_EVERY_DISGUISE else _turned_form(shape, values)
    return blake2b(repr(form).encode(), digest_size=_DIGEST_BYTES).digest()


def _graph_form(shape: Shape, values: bytes) -> object:
    import igraph

    size = shape.size
    # The rows come first, then the columns, the symbols, the bands, the directions and the cells.
    frame_kinds, frame_edges = _frame(shape)
    kinds, edges = frame_kinds[:], frame_edges[:]
    for cell, value in enumerate(values):
        if value:
            vertex, (row, column) = len(kinds), divmod(cell, size)
            edges += (vertex, row), (vertex, size + column), (vertex, 2 * size + value - 1)
            kinds.append(_CELL)
    colours = kinds if 0 in values else _line_colours(shape, values) + kinds[2 * size :]
    graph = igraph.Graph(len(kinds), edges, vertex_attrs={"kind": kinds})
    canonical = graph.permute_vertices(graph.canonical_permutation(color=colours))
    return canonical.vs["kind"], sorted(canonical.get_edgelist())


@cache
def _frame(shape: Shape) -> tuple[list[int], list[tuple[int, int]]]:
    """The kinds of the vertices that an empty grid has, and the edges between them."""
    size = shape.size
    bands = _bands(shape)
    first_band, first_direction = 3 * size, 3 * size + len(bands)
    kinds = [_LINE] * 2 * size + [_SYMBOL] * size + [_BAND] * len(bands) + [_DIRECTION] * 2
    edges = []
    for vertex, lines in enumerate(bands, first_band):
        edges += [(vertex, line) for line in lines]
        edges.append((vertex, first_direction + (lines[0] >= size)))
    return kinds, edges


@cache
def _bands(shape: Shape) -> list[range]:
    """The rows of each band and the columns of each stack, by their numbers as units."""
    size, height, width = shape.size, shape.box_rows, shape.box_columns
    return [range(top, top + height) for top in range(0, size, height)] + [
        range(left, left + width) for left in range(size, 2 * size, width)
    ]


def _line_colours(shape: Shape, solution: bytes) -> list[int]:
    """In a full grid every line looks alike to BLISS, which would have to try them all.

    The cycles that a line forms with the others in its band survive any disguise, and tell most
    lines apart.
    """
    size = shape.size
    lines = [solution[top : top + size] for top in range(0, size * size, size)]
    lines += [solution[left::size] for left in range(size)]
    cycles: list[list[list[int]]] = [[] for _line in lines]
    for band in _bands(shape):
        for one, other in combinations(band, 2):
            lengths = _cycle_lengths(lines[one], lines[other])
            cycles[one].append(lengths)
            cycles[other].append(lengths)
    signatures = [sorted(lengths) for lengths in cycles]
    ranked = sorted(signatures)
    return [_LINE + ranked.index(signature) for signature in signatures]


def _cycle_lengths(line: bytes, other: bytes) -> list[int]:
    """Of the permutation between two lines. Lines that repeat a symbol have none."""
    following, lengths = dict(zip(line, other, strict=True)), []
    if not len(following) == len(set(other)) == len(line):
        return []
    while following:
        (first, value), length = following.popitem(), 1
        while value != first:
            value, length = following.pop(value), length + 1
        lengths.append(length)
    return sorted(lengths)


def _turned_form(shape: Shape, values: bytes) -> object:
    """The cheaper check, which sees through renamed symbols, turns and reflections only."""
    size, box = shape.size, (shape.box_rows, shape.box_columns)
    rows = [values[top : top + size] for top in range(0, size * size, size)]
    columns = [values[left::size] for left in range(size)]
    return min(
        (its_box, _renamed([line[::across] for line in lines[::down]]))
        for its_box, lines in ((box, rows), (box[::-1], columns))
        for down in (1, -1)
        for across in (1, -1)
    )


def _renamed(lines: Sequence[bytes]) -> bytes:
    """The symbols numbered in the order in which they first appear."""
    values = b"".join(lines)
    in_order = bytes(dict.fromkeys(b"\0" + values))
    return values.translate(bytes.maketrans(in_order, bytes(range(len(in_order)))))
