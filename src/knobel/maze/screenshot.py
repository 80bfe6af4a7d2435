"""What a picture showed of a module, beyond its cells, keys and player."""

from dataclasses import dataclass
from typing import Literal

from knobel.maze.geometry.polygons import Polygon
from knobel.messages import _

Phase = Literal["overview", "walking", "strike", "solved"]


@dataclass(frozen=True, kw_only=True)
class Screenshot:
    """`collected` counts the keys taken. It is None before the walk, and where it does not show.

    `up_assumed` says that no key icon showed which way is up. The reasons for `doubtful` are among
    the puzzle's warnings. `corners` are the field's, counter-clockwise from its bottom left as it
    was read, and `outlines` the cells'. Both are in pixels from the picture's top left.
    """

    phase: Phase
    collected: int | None
    up_assumed: bool
    doubtful: bool
    size: tuple[int, int]
    corners: Polygon
    outlines: tuple[Polygon, ...]


def up_assumption() -> str:
    return _("No key icon shows which way is up, so the top of the picture was taken.")
