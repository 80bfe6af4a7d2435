"""Which cells and sides touch, in order round each cell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count, islice, pairwise, product
from math import dist
from string import ascii_uppercase

from knobel.errors import KnobelError
from knobel.messages import _, quoted

MODULE_CELLS = 10
MAX_CELLS = 20_000
_MAX_NAME_LENGTH = 40

# The sides of the field. In a ring they stand beside the cells, which count from 0.
BOTTOM, RIGHT, TOP, LEFT = SIDES = (-1, -2, -3, -4)
SIDE_WORDS = {BOTTOM: "bottom", RIGHT: "right", TOP: "top", LEFT: "left"}

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Ring = tuple[int, ...]
# A line between two cells: by their names, or by their numbers. The earlier cell comes first.
Line = tuple[str, str]
Edge = tuple[int, int]


@dataclass(frozen=True, repr=False)
class Layout:
    """The cells of a maze, without its walls. Make one with `from_sites` or `from_polygons`.

    `rings` lists what each cell touches, counter-clockwise: other cells by their index in `cells`,
    and the bottom, right, top and left side as -1 to -4. Three regions meet at every vertex.
    `polygons` run counter-clockwise in the unit square, with y up.
    """

    cells: tuple[str, ...]
    rings: tuple[Ring, ...]
    polygons: tuple[Polygon, ...]

    @classmethod
    def from_sites(
        cls, sites: Sequence[Sequence[float]], *, cells: Sequence[str] | None = None
    ) -> "Layout":
        """The Voronoi cells of points in the unit square."""
        from knobel.maze.geometry.voronoi import checked_sites, voronoi_polygons

        names = cell_names(len(sites), cells)
        return cls.from_polygons(voronoi_polygons(checked_sites(sites, names)), cells=names)

    @classmethod
    def from_polygons(
        cls, polygons: Sequence[Sequence[Sequence[float]]], *, cells: Sequence[str] | None = None
    ) -> "Layout":
        """Polygons that tile the unit square, either way round and up to rounding noise."""
        from knobel.maze.geometry.rings_from_polygons import join_polygons

        names = cell_names(len(polygons), cells)
        return cls(names, *join_polygons(polygons, names))

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The lines by cell numbers, sorted."""
        pairs = ((cell, other) for cell, ring in enumerate(self.rings) for other in ring)
        return tuple(sorted(pair for pair in pairs if pair[0] < pair[1]))

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.named(self.edges)

    @cached_property
    def border(self) -> tuple[int, ...]:
        """The cells met on a walk round the border from the bottom-left corner, each once."""
        return tuple(dict.fromkeys(cell for cell, _side in border_walk(self.rings)))

    def turned(self, degrees: int, *, mirrored: bool = False) -> "Layout":
        """Mirrored left to right if asked, then turned clockwise by a multiple of 90 degrees."""
        if degrees % 90:
            raise KnobelError(_("A layout turns by 90, 180 or 270 degrees."))
        turns = degrees // 90 % 4

        def moved_region(region: int) -> int:
            if region not in SIDES:
                return region
            return SIDES[((-1 if mirrored else 1) * SIDES.index(region) - turns) % 4]

        def moved_point(point: Point) -> Point:
            x, y = 1 - point[0] if mirrored else point[0], point[1]
            for _turn in range(turns):
                x, y = y, 1 - x
            return x, y

        direction = -1 if mirrored else 1
        return Layout(
            self.cells,
            tuple(tuple(map(moved_region, ring[::direction])) for ring in self.rings),
            tuple(tuple(map(moved_point, polygon[::direction])) for polygon in self.polygons),
        )

    def line_ends(self, cells: Edge) -> tuple[Point, Point]:
        own, other = self.polygons[cells[0]], self.polygons[cells[1]]
        shared = [corner for corner in own if corner in other]
        if len(shared) == 2:
            return shared[0], shared[1]
        return max(combinations(shared, 2), key=lambda ends: dist(*ends))

    def border_pieces(self, cell: int) -> list[tuple[Point, Point]]:
        """The sides of a cell's polygon that lie on the border, counter-clockwise."""
        polygon = self.polygons[cell]
        return [
            (start, end)
            for start, end in pairwise((*polygon, polygon[0]))
            if any(start[axis] == end[axis] and end[axis] in (0, 1) for axis in (0, 1))
        ]

    def longest_border_piece(self, cell: int) -> tuple[Point, Point]:
        return max(self.border_pieces(cell), key=lambda piece: dist(*piece))

    def index(self, name: str) -> int:
        """The number of the cell with this name, in any letter case."""
        try:
            return self._indexes[str(name).strip().casefold()]
        except KeyError:
            known = ", ".join(self.cells[:12]) + (", ..." if len(self.cells) > 12 else "")
            cause = _("There is no cell {name}. The cells are {cells}.")
            raise KnobelError(cause.format(name=quoted(name), cells=known)) from None

    def name(self, typed: str) -> str:
        """A cell's name as the layout spells it."""
        return self.cells[self.index(typed)]

    def named(self, edges: Iterable[Edge]) -> tuple[Line, ...]:
        return tuple((self.cells[first], self.cells[second]) for first, second in edges)

    def line(self, first: str, second: str) -> Line:
        """Two cells as `lines` would spell and order them, whether or not they touch."""
        return self.named([edge(self.index(first), self.index(second))])[0]

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {name.casefold(): index for index, name in enumerate(self.cells)}

    def _repr_svg_(self) -> str:
        from knobel.maze.puzzle import Puzzle
        from knobel.maze.render.views import draw_layout

        return draw_layout(Puzzle(layout=self))

    def __repr__(self) -> str:
        return f"<Layout of {len(self.cells)} cells>"


def edge(first: int, second: int) -> Edge:
    return (first, second) if first < second else (second, first)


def ring_from(ring: Ring, start: int) -> Ring:
    """The rest of a ring, counter-clockwise from just after `start`."""
    position = ring.index(start)
    return ring[position + 1 :] + ring[:position]


def lines_text(lines: Iterable[Line]) -> str:
    return " ".join("-".join(line) for line in lines)


def border_walk(rings: Sequence[Ring]) -> Iterator[tuple[int, int]]:
    """Each (cell, side) met counter-clockwise from the bottom-left corner."""
    cell = next(
        cell for cell, ring in enumerate(rings) if LEFT in ring and _after(ring, LEFT) == BOTTOM
    )
    side = BOTTOM
    yield cell, side
    while (ahead := _after(rings[cell], side)) != BOTTOM:
        cell, side = (cell, ahead) if ahead in SIDES else (ahead, side)
        yield cell, side


def check_cell_count(cell_count: int) -> None:
    if not 2 <= cell_count <= MAX_CELLS:
        cause = _("A maze has from 2 to {limit} cells, not {count}.")
        raise KnobelError(cause.format(limit=MAX_CELLS, count=cell_count))


def cell_names(cell_count: int, given: Sequence[str] | None = None) -> tuple[str, ...]:
    """The given names once checked, or else A, B, ... Z, AA, ..."""
    check_cell_count(cell_count)
    if given is None:
        return tuple(islice(_letter_names(), cell_count))
    if len(given) != cell_count:
        cause = _("There are {cells} cells, but {names} names.")
        raise KnobelError(cause.format(cells=cell_count, names=len(given)))
    names = tuple(name.strip() for name in given)
    seen = set()
    for name in names:
        if not (0 < len(name) <= _MAX_NAME_LENGTH and name.isprintable()):
            cause = _("{name} cannot name a cell. Use 1 to {limit} printable characters.")
            raise KnobelError(cause.format(name=quoted(name), limit=_MAX_NAME_LENGTH))
        if name.casefold() in seen:
            raise KnobelError(_("Two cells are named {name}.").format(name=quoted(name)))
        seen.add(name.casefold())
    return names


def _letter_names() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def _after(ring: Ring, region: int) -> int:
    return ring[(ring.index(region) + 1) % len(ring)]
