"""Each tap of a route in words, for a defuser who has forgotten the cells' names.

A phrase fits exactly one neighbour. In a sketched layout only sides, corners and the order of the
neighbours are certain, so only those are used there.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, degrees

from knobel.maze.geometry.contact_questions import side_in_a_sentence
from knobel.maze.geometry.polygons import centroid, round_pairs
from knobel.maze.geometry.rings import BOTTOM, LEFT, RIGHT, SIDES, TOP, ring_from
from knobel.maze.layout import Layout
from knobel.messages import N_, _

_HEADINGS = (
    *(N_("right"), N_("up and right"), N_("up"), N_("up and left")),
    *(N_("left"), N_("down and left"), N_("down"), N_("down and right")),
)
_CORNERS = {
    (LEFT, BOTTOM): N_("the bottom-left corner"),
    (BOTTOM, RIGHT): N_("the bottom-right corner"),
    (RIGHT, TOP): N_("the top-right corner"),
    (TOP, LEFT): N_("the top-left corner"),
}
# Counter-clockwise, and then clockwise.
_ALONG = {
    BOTTOM: (N_("right along the bottom"), N_("left along the bottom")),
    RIGHT: (N_("up along the right side"), N_("down along the right side")),
    TOP: (N_("left along the top"), N_("right along the top")),
    LEFT: (N_("down along the left side"), N_("up along the left side")),
}
_ORDINALS = (N_("first"), N_("second"), N_("third"), N_("fourth"))
# A heading alone names a neighbour only if all others lie this much farther from it, in degrees.
_CLEAR_ANGLE = 30


def directions(layout: Layout, path: Sequence[str]) -> tuple[str, ...]:
    """A phrase for each step along `path`, which begins with the player's cell."""
    cells = [layout.index(name) for name in path]
    return tuple(
        _direction(layout, previous, here, there)
        for previous, (here, there) in zip([None, *cells], pairwise(cells), strict=False)
    )


def _direction(layout: Layout, previous: int | None, here: int, there: int) -> str:
    corner = _corner(layout, there)
    if along := _along(layout, here, there):
        return f"{along}, {_to(corner)}" if corner else along
    heading, is_clear = ("", False) if layout.sketched else _heading(layout, here, there)
    if corner:
        goal = _to(corner)
    elif there == previous:
        goal = _("back to the cell you came from")
    elif landmark := _landmark(layout, here, there):
        goal = _to(landmark)
    else:
        goal = "" if is_clear else _counted(layout, previous, here, there)
    return ", ".join(filter(None, (heading, goal)))


def _to(place: str) -> str:
    return _("to {place}").format(place=place)


def _neighbours(layout: Layout, cell: int) -> list[int]:
    return [other for other in layout.rings[cell] if other not in SIDES]


def _corner(layout: Layout, cell: int) -> str | None:
    pairs = round_pairs(layout.rings[cell])
    return next((_(_CORNERS[pair]) for pair in pairs if pair in _CORNERS), None)


def _along(layout: Layout, here: int, there: int) -> str | None:
    around = ring_from(layout.rings[here], there)
    for way, side in enumerate((around[-1], around[0])):
        if side in SIDES:
            return _(_ALONG[side][way])
    return None


def _landmark(layout: Layout, here: int, there: int) -> str | None:
    """What sets `there` apart from the other neighbours of `here`."""
    others = [set(layout.rings[it]) for it in _neighbours(layout, here) if it != there]
    sides = [side for side in SIDES if side in layout.rings[there]]
    for side in sides:
        if not any(side in other for other in others):
            return _("the neighbour that touches {side}").format(side=side_in_a_sentence(side))
    if not sides and all(other.intersection(SIDES) for other in others):
        return _("the neighbour that touches no side")
    return None


def _heading(layout: Layout, here: int, there: int) -> tuple[str, bool]:
    """The nearest of eight headings, and whether no other neighbour could be taken for it."""
    x, y = centroid(layout.polygons[here])
    angles = {}
    for cell in _neighbours(layout, here):
        its_x, its_y = centroid(layout.polygons[cell])
        angles[cell] = degrees(atan2(its_y - y, its_x - x))
    eighth = round(angles[there] / 45)
    off = {cell: abs((angle - 45 * eighth + 180) % 360 - 180) for cell, angle in angles.items()}
    is_clear = all(off[cell] >= off[there] + _CLEAR_ANGLE for cell in off if cell != there)
    return _(_HEADINGS[eighth % len(_HEADINGS)]), is_clear


def _counted(layout: Layout, previous: int | None, here: int, there: int) -> str:
    start, reference = _reference(layout, previous, here, there)
    ahead = [cell for cell in ring_from(layout.rings[here], start) if cell not in SIDES]
    position = ahead.index(there)
    wording = _("to the {nth} neighbour counter-clockwise from {reference}")
    if 2 * position >= len(ahead):
        position = len(ahead) - 1 - position
        wording = _("to the {nth} neighbour clockwise from {reference}")
    nth = _(_ORDINALS[position]) if position < len(_ORDINALS) else f"{position + 1}."
    return wording.format(nth=nth, reference=reference)


def _reference(layout: Layout, previous: int | None, here: int, there: int) -> tuple[int, str]:
    """A region beside `here` that the defuser can find, to count the neighbours from."""
    if previous is not None:
        return previous, _("the cell you came from")
    if sides := [side for side in SIDES if side in layout.rings[here]]:
        return sides[0], _("where your cell touches {side}").format(
            side=side_in_a_sentence(sides[0])
        )
    others = [cell for cell in _neighbours(layout, here) if cell != there]
    for cell in others:
        if place := _corner(layout, cell) or _landmark(layout, here, cell):
            return cell, place
    return others[0], layout.cells[others[0]]
