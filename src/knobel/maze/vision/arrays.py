"""The measures of brightness, and the plane geometry, that the stages share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

# OpenCV's stubs know no element types, so none is promised here.
Array = NDArray[Any]

# Keeps the noise in nearly black pixels from counting as contrast.
_BLACK_LEVEL = 12
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _BLACK_LEVEL)


def brightness(pixels: Array) -> Array:
    """The strongest channel, in which a dark blue cell is as bright as a dark yellow one."""
    red, green, blue = cv2.split(pixels)
    return cv2.max(cv2.max(red, green), blue)


def luma(pixels: Array) -> Array:
    """What JPEG and video keep sharp, while they blur the colours."""
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def logarithm(levels: Array) -> Array:
    """On this scale, a line stands out as much from a dim cell as from a bright one."""
    return cv2.LUT(levels, _LOGARITHMS)


def flipped(points: ArrayLike) -> Array:
    """Layouts have y up, and pictures y down. This takes points of the unit square either way."""
    return np.asarray(np.multiply(points, (1, -1)) + np.array((0, 1)))


def cross(first: Array, second: Array) -> Array:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def length(vectors: Array) -> Array:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))
