"""From a serial number and a layout to the walls. It never sees a coordinate."""

from dataclasses import dataclass

from knobel.errors import KnobelError, require
from knobel.maze.geometry.rings import SIDES, Edge, edge, ring_from
from knobel.maze.layout import Layout, Line
from knobel.maze.serials import parse_serial
from knobel.maze.walls import Maze
from knobel.messages import _

# Every step keeps its list, so the steps grow faster than the cells. A module has ten.
MAX_DECODED_CELLS = 1000


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One pick: `number` divided by `n` leaves `index`, the position of `chosen` in `options`.

    `discovered` is the cell behind the chosen line.
    """

    number: int
    n: int
    index: int
    options: tuple[Line, ...]
    chosen: Line
    discovered: str


@dataclass(frozen=True, kw_only=True)
class Decoded(Maze):
    """A maze with its derivation.

    `number` is the value of the `serial`, and picks the `start_cell` from the `border_cells`. Each
    of the `steps` then makes one line passable.
    """

    serial: str
    number: int
    border_cells: tuple[str, ...]
    start_cell: str
    steps: tuple[Step, ...]


class Growth:
    """The working list of lines that lead from a discovered cell to an undiscovered one."""

    def __init__(self, layout: Layout, start: int) -> None:
        self._rings = layout.rings
        self._discovered = {start}
        self.options: list[Edge] = []
        self._add_lines(start, next(side for side in SIDES if side in layout.rings[start]))

    def cross(self, index: int) -> int:
        """Make the line at this position passable, and return the cell behind it."""
        first, second = self.options[index]
        came_from, cell = (first, second) if first in self._discovered else (second, first)
        self._discovered.add(cell)
        self.options = [line for line in self.options if cell not in line]
        self._add_lines(cell, came_from)
        return cell

    def _add_lines(self, cell: int, after: int) -> None:
        for other in ring_from(self._rings[cell], after):
            if other not in SIDES and other not in self._discovered:
                self.options.append(edge(cell, other))


def decode(layout: Layout, serial: str) -> Decoded:
    """Derive the walls as the module does. The serial may be in any case, with spaces."""
    require(layout, Layout)
    serial = parse_serial(serial)
    if len(layout.cells) > MAX_DECODED_CELLS:
        cause = _("A serial number is decoded on up to {limit} cells, not {count}.")
        raise KnobelError(cause.format(limit=MAX_DECODED_CELLS, count=len(layout.cells)))
    value = int(serial, 36)
    number, position = divmod(value, len(layout.border))
    start = layout.border[position]
    growth = Growth(layout, start)
    steps, passable = [], []
    while growth.options:
        options = layout.named(growth.options)
        quotient, index = divmod(number, len(options))
        passable.append(growth.options[index])
        discovered = layout.cells[growth.cross(index)]
        steps.append(
            Step(
                number=number,
                n=len(options),
                index=index,
                options=options,
                chosen=options[index],
                discovered=discovered,
            )
        )
        number = quotient
    return Decoded(
        layout=layout,
        passable=layout.named(sorted(passable)),
        serial=serial,
        number=value,
        border_cells=tuple(layout.cells[cell] for cell in layout.border),
        start_cell=layout.cells[start],
        steps=tuple(steps),
    )
