"""The traces of lines in a straightened field, and the things that hide them."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from knobel.maze.vision.arrays import Array, brightness, logarithm, luma
from knobel.maze.vision.quads import straightened

SIZE = 320

_MARKER_RADIUS = 0.055
_DIRECTIONS = 12
# The frame's own edge reaches this many pixels into the field.
_RIM = 4
# In a small cell, the marker juts out over the frame.
_MARGIN = 12


@dataclass(frozen=True)
class Traces:
    """The pixels that lie on some line, as a mask, and as points in the unit square with y down.

    `normals` point across the line. `hidden` masks the places where a line could not be seen.
    """

    mask: Array
    points: Array
    normals: Array
    hidden: Array


class Field:
    """A square of SIZE pixels. `marker` is the middle of the player's marker, if that shows."""

    def __init__(self, picture: Array, quad: Array) -> None:
        framed = straightened(picture, quad, SIZE, margin=_MARGIN)
        self.pixels = pixels = framed[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
        self.marker = _marker(framed)
        self.hidden = _hidden(pixels, self.marker)
        inner = logarithm(luma(pixels))[_RIM:-_RIM, _RIM:-_RIM]
        levels = cv2.copyMakeBorder(inner, _RIM, _RIM, _RIM, _RIM, cv2.BORDER_REPLICATE)
        responses = np.array([cv2.filter2D(levels, -1, kernel) for kernel in _line_kernels()])
        # Marked walls are bright. They count for less, as every dark line has bright flanks.
        self._responses = np.maximum(responses, -0.75 * responses)
        self._strength = self._responses.max(axis=0)
        self._is_crest = self._strength >= 0.75 * cv2.dilate(self._strength, np.ones((7, 7)))

    def traces(self, contrast: float) -> Traces:
        mask = self._is_crest & (self._strength > contrast)
        rows, columns = np.nonzero(mask & ~self.hidden)
        angles = self._responses[:, rows, columns].argmax(axis=0) * np.pi / _DIRECTIONS
        points = (np.c_[columns, rows] + 0.5) / SIZE
        return Traces(mask, points, np.c_[np.cos(angles), np.sin(angles)], self.hidden)


def at(image: Array, points: Array) -> Array:
    """The pixels at points of the unit square."""
    indexes = (points * SIZE).clip(0, SIZE - 1).astype(int)
    return np.asarray(image[indexes[..., 1], indexes[..., 0]])


@cache
def _line_kernels() -> list[Array]:
    """Each gives about the contrast of a dark line that crosses its direction."""
    y, x = np.mgrid[-5:6, -5:6]
    kernels = []
    for angle in np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS:
        across = (x * np.cos(angle) + y * np.sin(angle)) / 1.3
        along = (y * np.cos(angle) - x * np.sin(angle)) / 3.5
        bell = np.exp(-(across**2 + along**2) / 2) * (np.hypot(x, y) < 6)
        kernel = bell * (across**2 - np.average(across**2, weights=bell))
        kernels.append((kernel / kernel[kernel > 0].sum()).astype(np.float32))
    return kernels


def _marker(framed: Array) -> Array | None:
    """It is grey, red or green, so only its round outline tells."""
    half = logarithm(cv2.resize(framed, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    right, down = cv2.Scharr(half, -1, 1, 0), cv2.Scharr(half, -1, 0, 1)
    xx, xy, yy = (
        cv2.transform(product, np.ones((1, 3))) for product in (right**2, right * down, down**2)
    )
    # At twice its angle, an edge is the same whichever side is the brighter.
    cosines, sines = (xx - yy) / (xx + yy + 4), 2 * xy / (xx + yy + 4)
    y, x = np.mgrid[-12:13, -12:13]
    roundness = np.zeros_like(xx)
    for radius in np.array([0.87, 1, 1.13]) * _MARKER_RADIUS * SIZE / 2:
        ring = np.exp(-2 * (np.hypot(x, y) - radius) ** 2)
        kernel = ring / ring.sum() * np.exp(2j * np.arctan2(y, x))
        match = cv2.filter2D(cosines, -1, kernel.real, borderType=cv2.BORDER_CONSTANT)
        match += cv2.filter2D(sines, -1, kernel.imag, borderType=cv2.BORDER_CONSTANT)
        roundness = np.maximum(roundness, match)
    _least, most, _where_least, where = cv2.minMaxLoc(roundness)
    return (2 * np.array(where) + 1 - _MARGIN) / SIZE if most > 0.62 else None


def _hidden(pixels: Array, marker: Array | None) -> Array:
    """The rim, the marker, and what is white and thicker than a line: keys, letters, a pointer."""
    whiteness = cv2.blur(~brightness(~pixels), (3, 3))
    is_white = whiteness > max(150, float(np.median(whiteness[::4, ::4])) + 50)
    hidden = cv2.dilate(is_white.astype(np.uint8), np.ones((7, 7)))
    if marker is not None:
        radius = round(_MARKER_RADIUS * SIZE) + 3
        cv2.circle(hidden, (marker * SIZE).astype(int).tolist(), radius, [1], cv2.FILLED)
    return np.pad(hidden[_RIM:-_RIM, _RIM:-_RIM] > 0, _RIM, constant_values=True)
