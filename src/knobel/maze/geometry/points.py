"""Points of the field: checked on the way in, and shown in messages."""

from math import isfinite

from knobel.errors import KnobelError
from knobel.maze.geometry.polygons import Point
from knobel.messages import _, quoted


def checked_point(value: object, cell: str, *, margin: float = 0) -> Point:
    """A pair of numbers in the unit square, or at most `margin` outside it."""
    try:
        x, y = () if isinstance(value, str | dict) else map(_coordinate, value)  # type: ignore[call-overload,misc]
    except (TypeError, ValueError, OverflowError):
        cause = _("Cell {cell}: {text} is not a point. Write [x, y].")
        raise KnobelError(cause.format(cell=cell, text=quoted(value))) from None
    if not (-margin <= x <= 1 + margin and -margin <= y <= 1 + margin):
        cause = _("Cell {cell}: {point} lies outside the field, which runs from 0 to 1.")
        raise KnobelError(cause.format(cell=cell, point=point_text((x, y))))
    return x, y


def point_text(point: Point) -> str:
    return f"({point[0]:.4g}, {point[1]:.4g})"


def _coordinate(value: float | str) -> float:
    if isinstance(value, bool) or not isfinite(number := float(value)):
        raise ValueError(value)
    return number
