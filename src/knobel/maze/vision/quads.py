"""Quadrilaterals: four corners in pixels, clockwise as seen, from the top left."""

import cv2
import numpy as np

from knobel.maze.vision.arrays import Array, cross

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def straightened(pixels: Array, quad: Array, size: int, *, margin: int = 0) -> Array:
    """The quadrilateral as a square of `size` pixels, and a margin. Beyond the picture is white."""
    # Warping skips pixels, and thin lines with them, so a large field is shrunk afterwards.
    factor = int(np.clip(np.ceil(side_of(quad) / size - 0.5), 1, 4))
    target = (_UNIT_SQUARE * size + margin) * factor
    warp = cv2.getPerspectiveTransform(quad.astype(np.float32) - 0.5, target - 0.5)
    whole = size + 2 * margin
    square = cv2.warpPerspective(pixels, warp, (whole * factor,) * 2, borderValue=(255,) * 3)
    return cv2.resize(square, (whole, whole), interpolation=cv2.INTER_AREA)


def in_picture(points: Array, quad: Array) -> Array:
    """Points of the unit square, with y down, as pixels."""
    warp = cv2.getPerspectiveTransform(_UNIT_SQUARE, quad.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform(points[None].astype(float), warp)[0])


def corners_of(points: Array, directions: Array) -> Array:
    """Where each of four lines meets the one before."""
    before, before_directions = np.roll(points, 1, axis=-2), np.roll(directions, 1, axis=-2)
    steps = cross(before - points, before_directions) / cross(directions, before_directions)
    return np.asarray(points + steps[..., None] * directions)


def side_of(quad: Array) -> float:
    return float(np.sqrt(cv2.contourArea(quad.astype(np.float32))))


def is_among(quad: Array, others: list[Array], share: float) -> bool:
    """Is there one whose corners are all within this share of a side?"""
    return bool(others) and abs(others - quad).max(axis=(1, 2)).min() < share * side_of(quad)


def overlap(first: Array, second: Array) -> bool:
    area, _outline = cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))
    return area > 0.1 * min(side_of(first), side_of(second)) ** 2
