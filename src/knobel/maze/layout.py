"""Which cells and sides touch, in order round each cell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, count, islice, pairwise, product
from math import dist
from string import ascii_uppercase

from knobel.errors import KnobelError
from knobel.maze.geometry.polygons import Point, Polygon, turned_point
from knobel.maze.geometry.rings import SIDES, Edge, Ring, border_walk, edge
from knobel.maze.geometry.rings_from_polygons import join_polygons
from knobel.maze.geometry.voronoi import checked_sites, voronoi_polygons
from knobel.maze.notebook import Drawable
from knobel.messages import _, quoted

MAX_CELLS = 20_000
_MAX_NAME_LENGTH = 40

# A line between two cells, by their names. The earlier cell comes first.
Line = tuple[str, str]


@dataclass(frozen=True, repr=False)
class Layout(Drawable):
    """The cells of a maze, without its walls. Make one with `from_sites` or `from_polygons`.

    `rings` lists what each cell touches, counter-clockwise: other cells by their index in `cells`,
    and the bottom, right, top and left side as -1 to -4. Three regions meet at every vertex.
    `polygons` run counter-clockwise in the unit square, with y up. If they are `sketched`, as for
    a dictation, they show which cells touch but not their true shapes.
    """

    cells: tuple[str, ...]
    rings: tuple[Ring, ...]
    polygons: tuple[Polygon, ...]
    sketched: bool = field(default=False, compare=False, kw_only=True)

    @classmethod
    def from_sites(
        cls, sites: Sequence[Sequence[float]], *, cells: Sequence[str] | None = None
    ) -> "Layout":
        """The Voronoi cells of points in the unit square."""
        names = cell_names(len(sites), cells)
        return cls.from_polygons(voronoi_polygons(checked_sites(sites, names)), cells=names)

    @classmethod
    def from_polygons(
        cls, polygons: Sequence[Sequence[Sequence[float]]], *, cells: Sequence[str] | None = None
    ) -> "Layout":
        """Polygons that tile the unit square, either way round and up to rounding noise."""
        names = cell_names(len(polygons), cells)
        return cls(names, *join_polygons(polygons, names))

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """The lines by cell numbers, sorted."""
        pairs = ((cell, other) for cell, ring in enumerate(self.rings) for other in ring)
        return tuple(sorted(pair for pair in pairs if pair[0] < pair[1]))

    @property
    def lines(self) -> tuple[Line, ...]:
        """Each pair of cells that touch, by their names."""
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
            return turned_point(point, degrees, mirrored=mirrored)

        direction = -1 if mirrored else 1
        return Layout(
            self.cells,
            tuple(tuple(map(moved_region, ring[::direction])) for ring in self.rings),
            tuple(tuple(map(moved_point, polygon[::direction])) for polygon in self.polygons),
            sketched=self.sketched,
        )

    def line_ends(self, cells: Edge) -> tuple[Point, Point]:
        """The two ends of the line between two cells, which are given by their numbers."""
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
        """The longest of a cell's `border_pieces`."""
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
        """Pairs of cell numbers as pairs of names."""
        return tuple((self.cells[first], self.cells[second]) for first, second in edges)

    def line(self, first: str, second: str) -> Line:
        """Two cells as `lines` would spell and order them, whether or not they touch."""
        return self.named([edge(self.index(first), self.index(second))])[0]

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {name.casefold(): index for index, name in enumerate(self.cells)}

    def __repr__(self) -> str:
        return f"<Layout of {len(self.cells)} cells>"


def lines_text(lines: Iterable[Line]) -> str:
    return " ".join("-".join(line) for line in lines)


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
