"""What is known about one maze."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from knobel.errors import KnobelError, Place
from knobel.maze.decoder import decode
from knobel.maze.geometry.polygons import Point
from knobel.maze.history import History
from knobel.maze.layout import Layout, Line
from knobel.maze.screenshot import Screenshot
from knobel.maze.serials import parse_serial
from knobel.maze.walls import Maze
from knobel.messages import _

KEY_COLOURS = ("red", "yellow", "blue")
_NO_KEYS = (None,) * len(KEY_COLOURS)


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A `layout`, and whatever else is known, such as the `serial` and the `player_start`.

    `keys` are the red, yellow and blue key's cells. It is None unless all three are known, and
    `some_keys` then holds those that are.

    A pencil maze has `passable`, `entrance` and `exit`, and no serial. A module from a log has a
    `history`, and one from a picture a `screenshot`. `warnings` are the reader's. Names and the
    serial are checked and respelled.

    `origin` is where it was read, and `sites` are the points that its cells were made from, if any.
    `unturned` is the layout as it was read, if `turned` has changed it.
    """

    layout: Layout
    serial: str | None = None
    keys: tuple[str, ...] | None = None
    player_start: str | None = None
    passable: tuple[Line, ...] | None = None
    entrance: str | None = None
    exit: str | None = None
    some_keys: tuple[str | None, ...] = field(default=_NO_KEYS, compare=False, repr=False)
    sites: tuple[Point, ...] | None = field(default=None, compare=False, repr=False)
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
    def known_keys(self) -> tuple[str | None, ...]:
        """The red, yellow and blue key's cells, each None if it is not known."""
        return self.keys or self.some_keys

    @property
    def keys_taken(self) -> int | None:
        """How many keys a screenshot shows as taken; None while the player is at the start."""
        if not self.screenshot:
            return None
        if self.screenshot.phase == "strike":
            # A strike hides the number, but the walk has begun.
            return self.screenshot.collected or 0
        return self.screenshot.collected

    def with_keys(self, keys: Sequence[str | None]) -> "Puzzle":
        """With the red, yellow and blue key in these cells; None stands for an unknown one."""
        if len(keys) != len(KEY_COLOURS):
            raise KnobelError(_("There are three keys: red, yellow and blue."))
        known = tuple(self.layout.name(key) if key else None for key in keys)
        if all(known):
            return replace(self, keys=tuple(filter(None, known)), some_keys=_NO_KEYS)
        return replace(self, keys=None, some_keys=known)

    @property
    def start(self) -> str | None:
        """Where the route begins: the player's cell, or else the entrance."""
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
            raise KnobelError(_("The serial number is missing."), self.origin, option="serial")
        return Maze(layout=self.layout, passable=self.passable)
