"""The grey cells whose symbols make a prize puzzle's answer."""

import cv2
import numpy as np

from knobel.sudoku.labels import Cell
from knobel.sudoku.vision.mesh import Array, Mesh

_SIDE = 24
# How much darker than its surroundings a grey cell is, at the least.
_DARKER = 0.06


def grey_cells(mesh: Mesh, grey: Array, is_blank: Array) -> tuple[Cell, ...]:
    """Shading that marks boxes, diagonals or clues is decoration, and is left out."""
    size = mesh.rows
    cells = mesh.cells(grey, _SIDE)[:, 3:-3, 3:-3]
    paper = np.log(np.percentile(cells, 70, axis=(1, 2)) + 10).reshape(size, size)
    # Closing takes out what is dark and small, and keeps shadows.
    padded = np.pad(paper, 2, "edge")
    light = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))[2:-2, 2:-2]
    count, groups = cv2.connectedComponents(
        (light - paper > _DARKER).view(np.uint8), connectivity=4
    )
    shaded = np.zeros((size, size), bool)
    for group in range(1, count):
        if _ends_at_lines(groups == group, cells.reshape(size, size, *cells.shape[1:])):
            shaded |= groups == group
    if shaded.sum() > size or 2 * is_blank[shaded.ravel()].sum() < shaded.sum():
        return ()
    return tuple((row, column) for row, column in np.argwhere(shaded).tolist())


def _ends_at_lines(group: Array, cells: Array) -> bool:
    """Printed shading ends sharply at the cells' edges all round. A shadow or a stain does not."""
    steps: list[float] = []
    for quarters in range(4):
        inside, pixels = (
            np.rot90(group, quarters),
            np.rot90(np.rot90(cells, quarters), quarters, (2, 3)),
        )
        is_edge = inside[:, :-1] & ~inside[:, 1:]
        before, after = pixels[:, :-1][is_edge][..., -5:], pixels[:, 1:][is_edge][..., :5]
        if len(before):
            dark, bright = (np.percentile(side, 80, axis=(1, 2)) + 10 for side in (before, after))
            steps.extend(np.log(bright / dark))
    return bool(steps) and np.percentile(steps, 10) > max(0.7 * _DARKER, 0.4 * np.median(steps))
