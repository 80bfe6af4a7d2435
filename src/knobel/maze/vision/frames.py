"""The frame's inner edge, from a quadrilateral that is near it."""

from functools import cache

import cv2
import numpy as np

from knobel.maze.vision.arrays import Array, logarithm
from knobel.maze.vision.quads import corners_of, in_picture, side_of, straightened
from knobel.maze.vision.traces import Traces

_SAMPLES = 48
_MIN_CLARITY = 0.08
# From the least that shows to a little over the width of the frame.
_MIN_TRIM, _MAX_TRIM = 0.017, 0.065


def roughly_snapped(levels: Array, quad: Array) -> tuple[float, Array]:
    """How clear the edges are, from 0 to 1, and the quadrilateral on them."""
    return _snapped(levels, quad, size=160, reach=11)


def finely_snapped(levels: Array, quad: Array) -> Array:
    return _snapped(levels, quad, size=int(np.clip(side_of(quad), 256, 512)), reach=7)[1]


def trimmed(quad: Array, traces: Traces) -> Array:
    """Lines end at the field's edge. Where they all stop short of a side, that is the frame."""
    margins = []
    for axis in (0, 1):
        depths, others = traces.points[:, axis], traces.points[:, 1 - axis]
        is_crossing = (abs(traces.normals[:, axis]) < 0.9) & (abs(others - 0.5) < 0.5 - _MAX_TRIM)
        margins += [it[is_crossing].min(initial=1) for it in (depths, 1 - depths)]
    # A trace runs on a little beyond its line.
    left, right, top, bottom = (it + 0.01 if _MIN_TRIM < it < _MAX_TRIM else 0 for it in margins)
    corners = [(left, top), (1 - right, top), (1 - right, 1 - bottom), (left, 1 - bottom)]
    return in_picture(np.array(corners), quad)


def _snapped(levels: Array, quad: Array, *, size: int, reach: int) -> tuple[float, Array]:
    """Each corner moves by up to `reach` in `size` parts of a side."""
    margin = reach + 1
    square = straightened(levels, quad, size, margin=margin)
    sides, clarities = np.empty((4, 2, 2)), np.empty(4)
    for turns in range(4):
        # Each side in turn is brought to the top, found there, and turned back.
        strip = np.rot90(square, turns)[: 2 * margin, margin:-margin]
        strip = cv2.resize(strip, (_SAMPLES, 2 * margin), interpolation=cv2.INTER_AREA)
        clarities[turns], rows = _edge(logarithm(strip))
        ends = np.c_[(0, 1), (rows - margin) / size]
        for _turn in range(turns):
            ends = np.c_[1 - ends[:, 1], ends[:, 0]]
        sides[turns] = ends
    corners = corners_of(sides[:, 0], sides[:, 1] - sides[:, 0])
    return float(np.sqrt(clarities.min() * clarities.mean())), in_picture(corners, quad)


def _edge(strip: Array) -> tuple[float, Array]:
    """Its clarity, and its height at both ends."""
    steps = strip[:-2] - strip[2:]
    # A key's or the player's cell may be brighter than the frame; that counts for less.
    evidence = np.maximum(steps, -steps / 2) / (abs(steps) + 0.3)
    scores = evidence[_slanted_rows(len(steps)), np.arange(_SAMPLES)].mean(axis=2)
    scores = cv2.GaussianBlur(scores, (3, 3), 0.6)
    best = np.unravel_index(scores.argmax(), scores.shape)
    if scores[best] < _MIN_CLARITY:
        return float(scores[best]), np.full(2, len(strip) / 2)
    is_peak = (scores == cv2.dilate(scores, np.ones((5, 5)))) & (scores >= 0.6 * scores[best])
    # A frame has several parallel edges, and the field lies below the last.
    peaks = np.argwhere(is_peak)
    peaks = peaks[np.ptp(peaks - best, axis=1) <= 2]
    last = peaks[peaks.sum(axis=1).argmax()]
    return float(scores[tuple(last)]), last + 1.5


@cache
def _slanted_rows(height: int) -> Array:
    """For each row on the left and on the right, the rows along the straight line between."""
    along = (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    left, right = np.indices((height, height))[..., None]
    return np.asarray(np.rint(left * (1 - along) + right * along), int)
