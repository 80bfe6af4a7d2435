"""The grey cells whose symbols make a prize puzzle's answer."""

import cv2
import numpy as np

from knobel.sudoku.labels import Cell
from knobel.sudoku.vision.mesh import Array, Mesh

_SIDE = 24
# How much darker than its surroundings a grey cell is, at the least.
_DARKER = 0.06
_DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def grey_cells(mesh: Mesh, grey: Array, is_blank: Array) -> tuple[Cell, ...]:
    """Shading that marks boxes, diagonals or clues is decoration, and is left out."""
    size = mesh.rows
    cells = mesh.cells(grey, _SIDE).reshape(size, size, _SIDE, _SIDE)[..., 3:-3, 3:-3]
    steps = _steps(cells)
    # Closing finds what is dark and small. Beside a shadow it fails, but the steps still show.
    paper = np.pad(_brightness(cells), 2, "reflect")
    dips = cv2.morphologyEx(paper, cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))[2:-2, 2:-2]
    in_band = (np.minimum(steps[::2], steps[1::2]) > _DARKER).any(axis=0)
    shaded = np.zeros((size, size), bool)
    for is_dark in (in_band, dips > _DARKER):
        count, groups = cv2.connectedComponents(np.asarray(is_dark, np.uint8), connectivity=4)
        for number in range(1, count):
            if _ends_at_lines(group := groups == number, steps):
                shaded |= group
    if shaded.sum() > size or 2 * is_blank[shaded.ravel()].sum() < shaded.sum():
        return ()
    return tuple((row, column) for row, column in np.argwhere(shaded).tolist())


def _brightness(cells: Array) -> Array:
    return np.asarray(np.log(np.percentile(cells, 80, axis=(2, 3)) + 10))


def _steps(cells: Array) -> Array:
    """For each direction and cell, how much brighter the paper is just across that edge."""
    top, bottom, left, right = map(
        _brightness, (cells[:, :, :5], cells[:, :, -5:], cells[..., :5], cells[..., -5:])
    )
    downwards, rightwards = top[1:] - bottom[:-1], left[:, 1:] - right[:, :-1]
    # At the border, the opposite edge stands in, and must be twice as clear.
    return np.array(
        [
            np.vstack([downwards[:1] / 2, -downwards]),
            np.vstack([downwards, -downwards[-1:] / 2]),
            np.hstack([rightwards[:, :1] / 2, -rightwards]),
            np.hstack([rightwards, -rightwards[:, -1:] / 2]),
        ]
    )


def _ends_at_lines(group: Array, steps: Array) -> bool:
    """Printed shading ends sharply at the cells' edges all round. A shadow or a stain does not."""
    size, outside = len(group), np.pad(~group, 1)
    is_edge = [group & outside[1 + y :, 1 + x :][:size, :size] for y, x in _DIRECTIONS]
    round_it = steps[np.array(is_edge)]
    if not len(round_it):
        return False
    # A few edges of a long run may be spoilt, but a lone cell has none to spare.
    weakest = np.percentile(round_it, 20, method="lower")
    return bool(weakest > max(_DARKER, np.median(round_it) / 2))
