"""Every grid in a picture, whatever its size."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from knobel.sudoku.shape import MAX_SIZE
from knobel.sudoku.vision.boxes import Frame, frames
from knobel.sudoku.vision.lines import traced
from knobel.sudoku.vision.mesh import Array, Mesh
from knobel.sudoku.vision.patches import patches

_SMALL_PICTURE = 500
_SMALLEST_COPY, _LARGEST_SLANTED = 150, 2000
# Textures such as brickwork give patches without end.
_MAX_DEAD_ENDS = 12

# A picture, and the affine map from it to the original.
_Copy = tuple[Array, Array]


def find_frames(grey: Array) -> list[Frame]:
    """The grids of dark lines. The largest come first, and those of one size in reading order."""
    seen: list[Mesh] = []
    found = list(_frames_from(_copies(grey), grey, seen))
    if not any(frame.shape for frame in found):
        found += _frames_from(_slanted_copies(grey), grey, seen)
    return _in_order(_without_overlaps(found))


def _frames_from(copies: Iterable[_Copy], grey: Array, seen: list[Mesh]) -> Iterator[Frame]:
    """Adds to `seen` the meshes that need no second look."""
    for copy, to_original in copies:
        dead_ends = 0
        for patch in patches(copy):
            rough = Mesh(cv2.transform(patch.nodes, to_original))
            if any(_covers(mesh, rough) for mesh in seen):
                continue
            mesh = traced(rough, grey)
            found = frames(mesh, grey) if mesh else []
            yield from found
            # A poor start can lose its way in a grid that a better one would trace.
            if mesh and (found or max(mesh.rows, mesh.columns) > MAX_SIZE):
                seen.append(mesh)
            dead_ends += not found
            if dead_ends == _MAX_DEAD_ENDS:
                break


def _copies(grey: Array) -> Iterator[_Copy]:
    """Patches show only where lines are a few pixels wide, so each copy is half the last."""
    scale = 1.0
    if max(grey.shape) < _SMALL_PICTURE:
        scale, grey = 0.5, cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    while max(grey.shape) >= _SMALLEST_COPY and min(grey.shape) > 20:
        yield grey, np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2]])
        scale *= 2
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _slanted_copies(grey: Array) -> Iterator[_Copy]:
    """Turned by 45 degrees, for thin lines that run diagonally."""
    for copy, to_original in _copies(grey):
        height, width = copy.shape
        if (side := round((height + width) / 2**0.5)) < _LARGEST_SLANTED:
            turn = cv2.getRotationMatrix2D((width / 2, height / 2), 45, 1)
            turn[:, 2] += (side - width) / 2, (side - height) / 2
            back = np.vstack([cv2.invertAffineTransform(turn), [0, 0, 1]])
            yield cv2.warpAffine(copy, turn, (side, side)), to_original @ back


def _covers(mesh: Mesh, other: Mesh) -> bool:
    """Finer cells are not covered, since a grid's boxes can pass for cells."""
    return _contains(mesh, other) and other.pitch > 0.7 * mesh.pitch


def _contains(mesh: Mesh, other: Mesh) -> bool:
    return cv2.pointPolygonTest(mesh.outline, other.outline.mean(axis=0).tolist(), False) > 0


def _without_overlaps(found: list[Frame]) -> list[Frame]:
    kept: list[Frame] = []
    for frame in sorted(found, key=lambda it: (-it.mesh.rows, it.shape is None)):
        if not any(_contains(it.mesh, frame.mesh) or _contains(frame.mesh, it.mesh) for it in kept):
            kept.append(frame)
    return kept


def _in_order(found: list[Frame]) -> list[Frame]:
    """So a newspaper's puzzle comes before yesterday's solution, which is printed smaller."""
    rest, ordered = list(found), []
    while rest:
        side = max(frame.mesh.pitch * frame.mesh.rows for frame in rest)
        large = [frame for frame in rest if frame.mesh.pitch * frame.mesh.rows > 0.7 * side]
        x, y = np.array([frame.mesh.outline.mean(axis=0) for frame in large]).T
        ordered.append(large[np.where(y < y.min() + side / 2, x, np.inf).argmin()])
        rest.remove(ordered[-1])
    return ordered
