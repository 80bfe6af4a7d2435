"""What each cell shows, according to the small network that `training/train.py` makes."""

from pathlib import Path
from string import ascii_uppercase

import cv2
import numpy as np

from knobel.sudoku.vision.mesh import Array, Mesh

CLASSES = ("", *map(str, range(37)), *ascii_uppercase)
SIDE = 32

_MODEL = Path(__file__).with_name("symbols.onnx")
_BATCH = 64
_MIDDLES = np.s_[:, 7:-7, 7:-7]


def cell_ink(mesh: Mesh, grey: Array) -> Array:
    """The cells by rows, scaled so that paper is 0 and the grid's print is about 1."""
    cells = _dark_on_light(mesh.cells(grey, SIDE)).astype(np.float32)
    paper = np.percentile(cells, 75, axis=(1, 2), keepdims=True)
    ink = (paper - cells) / (paper + 10)
    peaks = ink[_MIDDLES].max(axis=(1, 2))
    ranked = np.sort(peaks)
    usual = max(ranked[-len(peaks) // 10], ranked[-3] / 2, 0.05)
    # Glare and blur make print fainter in one part of a photo than in another.
    nearby = cv2.dilate(peaks.reshape(mesh.rows, mesh.columns), np.ones((5, 5), np.uint8))
    strength = np.clip(nearby, 0.6 * usual, usual).reshape(-1, 1, 1)
    return np.asarray(np.clip(ink / strength, -0.5, 1.5), np.float32)


def _dark_on_light(cells: Array) -> Array:
    """Inverts a dark theme's cells, and single cells that are set white on black."""
    ground = np.median(cells, axis=(1, 2))
    above, below = (
        cells[_MIDDLES].max(axis=(1, 2)) - ground,
        ground - cells[_MIDDLES].min(axis=(1, 2)),
    )
    if (above**2).sum() > (below**2).sum():
        cells, ground, above, below = 255 - cells, 255 - ground, below, above
    is_negative = (ground < 0.65 * np.median(ground)) & (above > 3 * below) & (above > 60)
    return np.where(is_negative[:, None, None], 255 - cells, cells)


def recognise(ink: Array) -> tuple[Array, Array]:
    """For each cell, the log-probabilities of CLASSES, and of 0 to 3 quarter turns to the left."""
    # A network holds its input, so threads cannot share one. Loading takes milliseconds.
    network = cv2.dnn.readNetFromONNX(np.fromfile(_MODEL, np.uint8))
    batches = []
    for start in range(0, len(ink), _BATCH):
        network.setInput(np.ascontiguousarray(ink[start : start + _BATCH, None]))
        batches.append(network.forward().copy())
    scores = np.concatenate(batches)
    return normalised(scores[:, :-4]), normalised(scores[:, -4:])


def normalised(scores: Array) -> Array:
    """Log-probabilities in each row."""
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
