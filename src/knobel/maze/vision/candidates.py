"""Where in a picture a field may be: a dark quadrilateral in a brighter frame, with lines in it."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import combinations
from operator import itemgetter

import cv2
import numpy as np

from knobel.maze.vision.arrays import Array, brightness, cross, length, logarithm
from knobel.maze.vision.colours import share_in_one_phase
from knobel.maze.vision.frames import roughly_snapped
from knobel.maze.vision.quads import corners_of, is_among, straightened

_SEARCH_SIZE = 1280
_MIN_SIDE = 56
# In every phase and light, one of these lies between the cells' dark rims and the frame.
_LEVELS = (20, 30, 42, 56, 72, 90, 108, 126, 144, 165, 195, 230)
_MAX_HULL_EDGES = 8
_PREVIEW_SIZE = 128
_MAX_CANDIDATES = 60


def candidate_fields(pixels: Array, levels: Array) -> list[tuple[float, Array]]:
    """Quadrilaterals with a score from 0 to 1, the best first. They may overlap.

    `levels` is the picture's luma.
    """
    scale = float(np.clip(_SEARCH_SIZE / max(levels.shape), 0.5, 1))
    if min(levels.shape) * scale < _MIN_SIDE:
        return []
    quads: list[Array] = []
    for hull in _dark_hulls(cv2.resize(brightness(pixels), None, fx=scale, fy=scale)):
        for quad in _quads_round(hull / scale):
            if not is_among(quad, quads, 0.025):
                quads.append(quad)
    looks = [(look, quad) for quad in quads if (look := _look(pixels, levels, quad))]
    scored = []
    for look, rough in nlargest(_MAX_CANDIDATES, looks, key=itemgetter(0)):
        clarity, quad = roughly_snapped(levels, rough)
        scored.append((look * clarity, quad))
    return sorted(scored, key=itemgetter(0), reverse=True)


def _dark_hulls(levels: Array) -> Iterator[Array]:
    smooth = cv2.GaussianBlur(levels, (3, 3), 0.6)
    seen = set()
    for level in _LEVELS:
        dark = (smooth < level).view(np.uint8)
        for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) < 3 * _MIN_SIDE:
                continue
            _middle, sides, _angle = cv2.minAreaRect(hull := cv2.convexHull(contour))
            size = cv2.contourArea(hull) ** 0.5
            key = tuple(number // 3 for number in (*cv2.boundingRect(hull), size))
            if min(sides) > max(_MIN_SIDE, max(sides) / 2) and key not in seen:
                seen.add(key)
                yield cv2.approxPolyDP(hull, 1 + size / 200, closed=True)[:, 0] + 0.5


def _quads_round(hull: Array) -> list[Array]:
    """Bright cells bite into the dark field, even its corners, but leave a piece of each side."""
    edges = np.roll(hull, -1, axis=0) - hull
    lengths = length(edges)
    longest = np.sort(np.argsort(-lengths)[:_MAX_HULL_EDGES])
    choices = np.array(list(combinations(longest.tolist(), 4)), int).reshape(-1, 4)
    directions = (edges / lengths[:, None])[choices]
    # Neighbouring sides are far from parallel, and opposite ones close to it.
    is_square = (cross(directions, directions[:, [1, 2, 3, 0]]) > 0.75).all(axis=1)
    is_square &= (length(directions[:, :2] + directions[:, 2:]) < 0.4).all(axis=1)
    if not len(choices := choices[is_square]):
        return []
    quads = corners_of(hull[choices], edges[choices])
    sides = length(quads - quads[:, [1, 2, 3, 0]])
    covered = lengths[choices].sum(axis=1) / sides.sum(axis=1)
    covered[sides.min(axis=1) < sides.max(axis=1) / 2] = 0
    best = np.argsort(-covered)[:2]
    return [_from_top_left(quad) for quad in quads[best[covered[best] > 0.4]]]


def _from_top_left(quad: Array) -> Array:
    forward = quad[[1, 2, 3, 0]] - quad
    rightward = forward - forward[[2, 3, 0, 1]]
    return np.roll(quad, -np.argmax(rightward[:, 0] / length(rightward)), axis=0)


def _look(pixels: Array, levels: Array, quad: Array) -> float:
    """From 0 to 1, for one phase's colours, and thin dark lines all over in many directions."""
    colours = share_in_one_phase(straightened(pixels, quad, 8).reshape(-1, 3))
    if colours < 0.5:
        return 0
    square = logarithm(straightened(levels, quad, _PREVIEW_SIZE))[4:-4, 4:-4]
    is_thin = cv2.morphologyEx(square, cv2.MORPH_BLACKHAT, np.ones((3, 3))) > 0.06
    spread = (is_thin.reshape(4, 30, 4, 30).sum(axis=(1, 3)) > 8).mean()
    if spread < 0.55 or is_thin.mean() > 0.3:
        return 0
    smooth = cv2.GaussianBlur(square, (0, 0), 0.8)
    strengths, angles = cv2.cartToPolar(cv2.Scharr(smooth, -1, 1, 0), cv2.Scharr(smooth, -1, 0, 1))
    weights = np.clip(strengths - 0.7, 0, 2) + 1e-6
    # Near 1 for a grid, and for a quadrilateral that has the frame inside it.
    regularity = np.hypot(
        *(np.average(wave(4 * angles), weights=weights) for wave in (np.cos, np.sin))
    )
    return float(colours**2 * spread * min(1, 1.25 - 1.25 * regularity))
