"""What is known about one maze."""

from dataclasses import dataclass, field

from knobel.errors import KnobelError, Place
from knobel.maze.decoder import decode
from knobel.maze.layout import Layout, Line
from knobel.maze.serials import parse_serial
from knobel.maze.walls import Maze
from knobel.messages import _


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A layout, and whatever else is known. `keys` are the red, yellow and blue key's cells.

    A pencil maze has `passable` and no serial. Names and the serial are checked and respelled.
    """

    layout: Layout
    serial: str | None = None
    keys: tuple[str, ...] | None = None
    player_start: str | None = None
    passable: tuple[Line, ...] | None = None
    origin: Place | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if self.serial is not None:
            object.__setattr__(self, "serial", parse_serial(self.serial))
        if self.keys is not None:
            if len(self.keys) != 3:
                raise KnobelError(_("There are three keys: red, yellow and blue."))
            object.__setattr__(self, "keys", tuple(map(self.layout.name, self.keys)))
        if self.player_start is not None:
            object.__setattr__(self, "player_start", self.layout.name(self.player_start))

    def maze(self) -> Maze:
        """The walls: derived wherever there is a serial, and then a `Decoded`."""
        if self.serial is not None:
            return decode(self.layout, self.serial)
        if self.passable is None:
            raise KnobelError(
                _("The serial number is missing. Give it with --serial."), self.origin
            )
        return Maze(layout=self.layout, passable=self.passable)
