"""The Voronoi sites that explain a field's lines.

Each line mirrors the site on one side of it onto the site on the other. That makes the lines a
system of linear equations with many to spare, so the visible ones also fix those that are hidden.
"""

from collections.abc import Iterator
from itertools import combinations, compress
from typing import NamedTuple

import cv2
import numpy as np

from knobel.maze.vision.arrays import Array, cross, length
from knobel.maze.vision.traces import SIZE, Traces, at

# How far from its line a trace may lie, as a share of the field.
TOLERANCE = 0.008

_MIN_COSINE = np.cos(np.radians(20))
_MIN_SEGMENT = 0.025
_MIN_REGIONS, _MAX_REGIONS = 6, 30
_MIN_SEGMENTS = 8
_SAME_SITE = 0.05
# The least error would swap two sites that are closer than this, so they are held apart.
_CLOSE_SITES = 0.014


class _Segment(NamedTuple):
    """A straight piece of line between two regions. `normal` points into the first."""

    regions: tuple[int, ...]
    middle: Array
    normal: Array
    length: float


def first_sites(traces: Traces, *, gap: int, split: bool) -> Array:
    """From the regions between the traces. Gaps in a line of up to `gap` pixels are closed.

    It does no harm if a letter cuts a cell in two: both parts get the same site. With `split`,
    one region is taken to be two cells whose line does not show. There are no sites if the regions
    are not Voronoi cells.
    """
    clearance = cv2.distanceTransform((~traces.mask).astype(np.uint8), cv2.DIST_L2, 3)
    is_taken = (clearance <= gap / 2).astype(np.uint8)
    _distances, regions = cv2.distanceTransformWithLabels(is_taken, cv2.DIST_L2, 3)
    if not _MIN_REGIONS <= regions.max() <= _MAX_REGIONS:
        return np.empty((0, 2))
    segments = list(_segments(traces, regions))
    if split:
        segments = _with_split(_least_convex(regions), segments)
    used = sorted({region for segment in segments for region in segment.regions})
    if len(segments) < _MIN_SEGMENTS:
        return np.empty((0, 2))
    pairs = np.searchsorted(used, [segment.regions for segment in segments])
    sites, misfits = _mirrored_sites(segments, pairs, len(used))
    is_sound = misfits < 0.03
    if is_sound.sum() < max(_MIN_SEGMENTS, 0.7 * len(segments)):
        return np.empty((0, 2))
    for segment, pair in compress(zip(segments, pairs, strict=True), is_sound):
        if (sites[pair[0]] - sites[pair[1]]) @ segment.normal < _CLOSE_SITES:
            sites[pair] = _on_either_side(segment, sites[pair].mean(axis=0))
    ends = np.array([_ends(segment) for segment in segments])[is_sound]
    pairs = pairs[is_sound]
    for _round in range(3):
        sites = _improved(sites, ends.reshape(-1, 2), pairs.repeat(2, axis=0))
    return _without_twins(sites, pairs)


def refined(sites: Array, traces: Traces) -> Array:
    """Moved so that the lines between them run through the traces nearby."""
    points, normals = traces.points[::3], traces.normals[::3]
    for reach in (2.5, 2, 1.5, 1):
        pairs, is_near = explained(sites, points, normals, reach * TOLERANCE)
        sites = _improved(sites, points[is_near], pairs[is_near])
    return sites


def explained(sites: Array, points: Array, normals: Array, reach: float) -> tuple[Array, Array]:
    """Each point's two nearest sites, and whether it lies on their line and runs along it."""
    pairs = np.argsort((sites**2).sum(axis=1) - 2 * points @ sites.T, axis=1)[:, :2]
    offsets, across, _spans = _offsets(sites, points, pairs)
    return pairs, (abs(offsets) < reach) & (abs((across * normals).sum(axis=1)) > _MIN_COSINE)


def mirrored(sites: Array, ends: Array) -> Array:
    """The site nearest to a segment, mirrored in it."""
    site = sites[length(sites - ends.mean(axis=0)).argmin()]
    along = (ends[1] - ends[0]) / length(ends[1] - ends[0])
    return np.asarray(2 * (ends[0] + along * ((site - ends[0]) @ along)) - site)


def _segments(traces: Traces, regions: Array) -> Iterator[_Segment]:
    step = traces.normals * 4 / SIZE
    ahead, behind = at(regions, traces.points + step), at(regions, traces.points - step)
    codes = np.minimum(ahead, behind) * (_MAX_REGIONS + 1) + np.maximum(ahead, behind)
    for code in np.flatnonzero(np.bincount(codes[ahead != behind]) >= _MIN_SEGMENT * SIZE):
        points, normals = traces.points[codes == code], traces.normals[codes == code]
        sample = points[:: len(points) // 40 + 1] * SIZE
        fit = cv2.fitLine(sample.astype(np.float32), cv2.DIST_HUBER, 0, 0.1, 0.01)
        along, middle = fit.reshape(2, 2) / [[1], [SIZE]]
        is_on = abs(cross(points - middle, along)) < TOLERANCE
        is_on &= abs(cross(normals, along)) > _MIN_COSINE
        if is_on.mean() > 0.6 and (extent := np.ptp(points[is_on] @ along)) > _MIN_SEGMENT:
            first, second = divmod(int(code), _MAX_REGIONS + 1)
            normal = along[::-1] * (1, -1)
            to_first = np.where(ahead[codes == code] == first, 1, -1) @ normals
            yield _Segment((first, second), middle, normal * np.sign(normal @ to_first), extent)


def _least_convex(regions: Array) -> int:
    def hollow(region: int) -> float:
        mask = (regions == region).view(np.uint8)
        return cv2.contourArea(cv2.convexHull(cv2.findNonZero(mask))) - cv2.countNonZero(mask)

    return max(range(1, regions.max() + 1), key=hollow)


def _with_split(region: int, segments: list[_Segment]) -> list[_Segment]:
    """The region becomes a new one beside each of its segments."""
    return [
        segment._replace(regions=tuple(new if it == region else it for it in segment.regions))
        for new, segment in enumerate(segments, _MAX_REGIONS + 1)
    ]


def _ends(segment: _Segment) -> Array:
    half = segment.normal[::-1] * (1, -1) * segment.length / 2
    return np.array([segment.middle - half, segment.middle + half])


def _on_either_side(segment: _Segment, point: Array) -> Array:
    foot = point - segment.normal * ((point - segment.middle) @ segment.normal)
    return np.asarray(foot + np.outer((1, -1), segment.normal) * _CLOSE_SITES / 2)


def _mirrored_sites(segments: list[_Segment], pairs: Array, count: int) -> tuple[Array, Array]:
    """The sites, and by how much each segment fails to mirror its pair."""
    normals = np.array([segment.normal for segment in segments])
    lengths = np.array([segment.length for segment in segments])
    distances = np.array([segment.middle @ segment.normal for segment in segments])
    along, rows = normals[:, ::-1] * (1, -1), np.arange(len(segments))
    # Two equations a segment: it lies halfway between the sites, and they lie straight across it.
    matrix = np.zeros((2, len(segments), count, 2))
    matrix[0, rows, pairs[:, 0]] = matrix[0, rows, pairs[:, 1]] = normals / 2
    matrix[1, rows, pairs[:, 0]], matrix[1, rows, pairs[:, 1]] = along, -along
    equations = matrix.reshape(2 * len(segments), -1)
    targets = np.r_[distances, np.zeros(len(segments))] - equations.sum(axis=1) / 2
    # The shorter a segment, the less sure is its direction.
    trust = np.array([np.sqrt(lengths), np.sqrt(lengths) * np.minimum(1, 3 * lengths)])
    misfits = np.zeros(len(segments))
    for _round in range(6):
        weights = (trust / np.hypot(1, misfits / 0.004)).ravel()
        shifts = _damped(equations * weights[:, None], targets * weights, 1e-6)
        errors = (equations @ shifts - targets).reshape(2, -1)
        misfits = np.hypot(errors[0], errors[1] * np.minimum(1, 3 * lengths))
    return 0.5 + shifts.reshape(-1, 2), misfits


def _without_twins(sites: Array, pairs: Array) -> Array:
    """Two close sites with no line between them are one. That with more lines is kept."""
    line_counts = np.bincount(pairs.ravel(), minlength=len(sites))
    parted = {tuple(pair) for pair in pairs.tolist()}
    is_kept = line_counts > 0
    for pair in combinations(np.flatnonzero(is_kept).tolist(), 2):
        if pair not in parted and length(sites[pair[0]] - sites[pair[1]]) < _SAME_SITE:
            is_kept[min(pair, key=lambda site: line_counts[site])] = False
    return np.asarray(sites[is_kept])


def _offsets(sites: Array, points: Array, pairs: Array) -> tuple[Array, Array, Array]:
    """Each point's distance from its pair's line; that line's normal; the pair's distance."""
    first, second = sites[pairs[:, 0]], sites[pairs[:, 1]]
    spans = np.maximum(length(first - second), 1e-4)
    across = (first - second) / spans[:, None]
    return ((points - (first + second) / 2) * across).sum(axis=1), across, spans


def _improved(sites: Array, points: Array, pairs: Array) -> Array:
    """One Gauss-Newton step towards each point lying on the line between its pair of sites."""
    offsets, across, spans = _offsets(sites, points, pairs)
    feet, rows = points - offsets[:, None] * across, np.arange(len(points))
    slopes = np.zeros((len(points), len(sites), 2))
    slopes[rows, pairs[:, 0]] = (feet - sites[pairs[:, 0]]) / spans[:, None]
    slopes[rows, pairs[:, 1]] = (sites[pairs[:, 1]] - feet) / spans[:, None]
    weights = 1 / np.hypot(1, offsets / TOLERANCE)
    matrix = slopes.reshape(len(points), sites.size) * weights[:, None]
    struts = _struts(sites)
    shifts = _damped(np.r_[matrix, struts], np.pad(-offsets * weights, (0, len(struts))), 1e-3)
    return np.asarray(sites + shifts.reshape(-1, 2))


def _struts(sites: Array) -> Array:
    """Stiff equations for the shifts, by which close sites stay as far apart as they are."""
    between = sites[:, None] - sites
    first, second = np.nonzero(np.triu(length(between) < 1.5 * _CLOSE_SITES, 1))
    struts, rows = np.zeros((len(first), len(sites), 2)), np.arange(len(first))
    struts[rows, first] = 2000 * between[first, second]
    struts[rows, second] = -struts[rows, first]
    return struts.reshape(len(first), sites.size)


def _damped(matrix: Array, targets: Array, damping: float) -> Array:
    """Least squares, with whatever the equations leave open staying at zero."""
    normal_matrix = matrix.T @ matrix + damping * np.eye(matrix.shape[1])
    return np.linalg.solve(normal_matrix, matrix.T @ targets)
