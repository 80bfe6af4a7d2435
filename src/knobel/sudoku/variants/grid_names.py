"""What a player calls each of several grids."""

from knobel.messages import N_, _
from knobel.sudoku.shape import Shape

# By the direction from the middle: down, and to the right.
_GRID_NAMES = {
    (-1, -1): N_("the top left grid"),
    (-1, 0): N_("the top grid"),
    (-1, 1): N_("the top right grid"),
    (0, -1): N_("the left grid"),
    (0, 0): N_("the middle grid"),
    (0, 1): N_("the right grid"),
    (1, -1): N_("the bottom left grid"),
    (1, 0): N_("the bottom grid"),
    (1, 1): N_("the bottom right grid"),
}


def grid_name(shape: Shape, grid: int) -> str:
    """By where it lies or, if that is not enough, by its number in reading order."""
    offsets = [
        [_direction(corner[axis], shape.canvas[axis] - shape.size) for axis in (0, 1)]
        for corner in shape.corners
    ]
    if all(offsets.count(offset) == 1 for offset in offsets):
        down, right = offsets[grid]
        return _(_GRID_NAMES[down, right])
    return _("grid {number}").format(number=grid + 1)


def _direction(start: int, room: int) -> int:
    """In which third of the room that it has does a grid lie?"""
    return (3 * start > 2 * room) - (3 * start < room)
