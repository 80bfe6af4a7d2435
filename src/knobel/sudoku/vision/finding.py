"""Every grid in a picture, whatever its size."""

from collections.abc import Iterator

import cv2
import numpy as np

from knobel.sudoku.vision.boxes import Frame, frames
from knobel.sudoku.vision.lines import traced
from knobel.sudoku.vision.mesh import Array, Mesh
from knobel.sudoku.vision.patches import patches

_SMALL_PICTURE = 500
_SMALLEST_COPY = 150
# Textures such as brickwork give patches without end.
_MAX_DEAD_ENDS = 12


def find_frames(grey: Array) -> list[Frame]:
    """The grids of dark lines. The largest come first, and those of one size in reading order."""
    seen: list[Mesh] = []
    found: list[Frame] = []
    for scale, copy in _copies(grey):
        dead_ends = 0
        for patch in patches(copy):
            rough = Mesh((patch.nodes + 0.5) / scale - 0.5)
            if any(_covers(mesh, rough) for mesh in seen):
                continue
            mesh = traced(rough, grey)
            new = frames(mesh, grey) if mesh else []
            found += new
            # A poor start can lose its way in a grid that a better one would trace.
            seen += [mesh] if mesh and (new or mesh.rows * mesh.columns > 1500) else []
            dead_ends += not new
            if dead_ends == _MAX_DEAD_ENDS:
                break
    return _in_order(_without_overlaps(found))


def _copies(grey: Array) -> Iterator[tuple[float, Array]]:
    if max(grey.shape) < _SMALL_PICTURE:
        yield 2, cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    scale = 1.0
    while max(grey.shape) >= _SMALLEST_COPY and min(grey.shape) > 20:
        yield scale, grey
        scale /= 2
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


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
