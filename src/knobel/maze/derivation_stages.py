"""The derivation as it stands at one of its picks."""

from dataclasses import dataclass
from math import atan2, tau

from knobel.errors import KnobelError
from knobel.maze.decoder import Decoded
from knobel.maze.geometry.polygons import Point
from knobel.maze.geometry.rings import edge
from knobel.maze.layout import Layout, Line
from knobel.messages import _


@dataclass(frozen=True, kw_only=True)
class Stage:
    """What is settled before a pick, and the list to pick from: border cells first, then lines."""

    number: int
    index: int
    discovered: tuple[str, ...] = ()
    passable: tuple[Line, ...] = ()
    walls: tuple[Line, ...] = ()
    options: tuple[tuple[str, ...], ...]

    @property
    def sum(self) -> str:
        n = len(self.options)
        wording = _("{number} divided by {n} is {quotient}, remainder {index}")
        return wording.format(number=self.number, n=n, quotient=self.number // n, index=self.index)

    def places(self, layout: Layout) -> list[tuple[Point, Point]]:
        """The two ends of each option: of a line, or of the border where a cell is first met."""
        return [
            layout.line_ends(edge(*cells)) if cells[1:] else _first_piece(layout, cells[0])
            for cells in ([layout.index(name) for name in option] for option in self.options)
        ]


def stage_of(maze: Decoded, position: int) -> Stage:
    """Position 0 is the start cell's pick; the lines' picks count from 1."""
    if not 0 <= position <= len(maze.steps):
        raise KnobelError(_("This maze has no step {step}.").format(step=position))
    if position == 0:
        return Stage(
            number=maze.number,
            index=maze.border_cells.index(maze.start_cell),
            options=tuple((cell,) for cell in maze.border_cells),
        )
    *earlier, step = maze.steps[:position]
    discovered = (maze.start_cell, *(done.discovered for done in earlier))
    known = set(discovered)
    return Stage(
        number=step.number,
        index=step.index,
        discovered=discovered,
        passable=tuple(done.chosen for done in earlier),
        walls=tuple(line for line in maze.walls if known.issuperset(line)),
        options=step.options,
    )


def _first_piece(layout: Layout, cell: int) -> tuple[Point, Point]:
    def heading(piece: tuple[Point, Point]) -> float:
        # It grows by a quarter turn from each side of the field to the next.
        (x, y), (next_x, next_y) = piece
        return atan2(next_y - y, next_x - x) % tau

    return min(layout.border_pieces(cell), key=heading)
