"""What is known about one maze."""

from dataclasses import dataclass, field, replace

from knobel.errors import KnobelError, Place
from knobel.maze.decoder import decode
from knobel.maze.history import History
from knobel.maze.layout import Layout, Line, Point
from knobel.maze.screenshot import Screenshot
from knobel.maze.serials import parse_serial
from knobel.maze.walls import Maze
from knobel.messages import _

KEY_COLOURS = ("red", "yellow", "blue")


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A layout, and whatever else is known. `keys` are the red, yellow and blue key's cells.

    A pencil maze has `passable`, `entrance` and `exit`, and no serial. A module from a log has a
    `history`, and one from a picture a `screenshot`. `warnings` are the reader's. Names and the
    serial are checked and respelled.
    """

    layout: Layout
    serial: str | None = None
    keys: tuple[str, ...] | None = None
    player_start: str | None = None
    passable: tuple[Line, ...] | None = None
    entrance: str | None = None
    exit: str | None = None
    sites: tuple[Point, ...] | None = field(default=None, compare=False, repr=False)
    # The layout as it was read, if `turned` has changed it.
    unturned: Layout | None = field(default=None, compare=False, repr=False)
    history: History | None = field(default=None, compare=False, repr=False)
    screenshot: Screenshot | None = field(default=None, compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    origin: Place | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if self.serial is not None:
            object.__setattr__(self, "serial", parse_serial(self.serial))
        if self.keys is not None:
            if len(self.keys) != len(KEY_COLOURS):
                raise KnobelError(_("There are three keys: red, yellow and blue."))
            object.__setattr__(self, "keys", tuple(map(self.layout.name, self.keys)))
        for attribute in ("player_start", "entrance", "exit"):
            if (cell := getattr(self, attribute)) is not None:
                object.__setattr__(self, attribute, self.layout.name(cell))
        doors = [self.layout.index(door) for door in (self.entrance, self.exit) if door]
        if doors and (len(doors) != 2 or not set(doors) <= set(self.layout.border)):
            raise KnobelError(_("A pencil maze has an entrance and an exit, both on the border."))

    @property
    def start(self) -> str | None:
        return self.player_start or self.entrance

    @property
    def goals(self) -> tuple[tuple[str, str], ...]:
        """What to reach, in order, and its cell: the three keys by colour, or else the exit."""
        if self.keys:
            return tuple(zip(KEY_COLOURS, self.keys, strict=True))
        return (("exit", self.exit),) if self.exit else ()

    def turned(self, degrees: int, *, mirrored: bool = False) -> "Puzzle":
        """With the layout mirrored if asked, then turned clockwise from how it was read."""
        original = self.unturned or self.layout
        layout = original.turned(degrees, mirrored=mirrored)
        return replace(self, layout=layout, unturned=original, sites=None)

    def maze(self) -> Maze:
        """The walls: derived wherever there is a serial, and then a `Decoded`."""
        if self.serial is not None:
            return decode(self.layout, self.serial)
        if self.passable is None:
            raise KnobelError(
                _("The serial number is missing. Give it with --serial."), self.origin
            )
        return Maze(layout=self.layout, passable=self.passable)
