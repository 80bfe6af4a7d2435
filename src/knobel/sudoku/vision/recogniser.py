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
_OFF_CENTRE = SIDE / 8
_FAINT = 0.6
_SURE = np.log(0.995)
# A scale, and a shift in pixels to the right and down.
_VIEWS = ((1, 1, 2), (1, -1, -2), (0.85, 0, 0), (1.2, 0, 1), (1.4, 0, 0))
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
    return _centred(np.clip(ink / strength, -0.5, 1.5).astype(np.float32))


def _centred(ink: Array) -> Array:
    """Some programs draw every symbol towards one corner of its cell."""
    without_lines = ink - np.maximum(ink.min(axis=1, keepdims=True), ink.min(axis=2, keepdims=True))
    strokes = (without_lines > 0.6).mean(axis=0)[2:-2, 2:-2]
    # Pencil marks and the remains of lines are spread thinly.
    moments = cv2.moments(np.maximum(strokes - strokes.max() / 3, 0))
    if not moments["m00"]:
        return ink
    right, down = ((len(strokes) - 1) / 2 - moments[it] / moments["m00"] for it in ("m10", "m01"))
    if max(abs(right), abs(down)) < _OFF_CENTRE:
        return ink
    shift = np.array([[1, 0, round(right)], [0, 1, round(down)]], float)
    return np.array([cv2.warpAffine(cell, shift, (SIDE, SIDE)) for cell in without_lines])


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


def is_faint(ink: Array) -> Array:
    return np.asarray(ink[_MIDDLES].max(axis=(1, 2)) < _FAINT)


def recognise(ink: Array) -> tuple[Array, Array]:
    """For each cell, the log-probabilities of CLASSES, and of 0 to 3 quarter turns to the left."""
    # A network holds its input, so threads cannot share one. Loading takes milliseconds.
    network = cv2.dnn.readNetFromONNX(np.fromfile(_MODEL, np.uint8))
    batches = []
    for start in range(0, len(ink), _BATCH):
        network.setInput(np.ascontiguousarray(ink[start : start + _BATCH, None]))
        batches.append(network.forward().copy())
    scores = np.concatenate(batches)
    return _normalised(scores[:, :-4]), _normalised(scores[:, -4:])


def look_again(ink: Array, scores: Array) -> Array:
    """Better scores for the cells that are in doubt, from shifted and scaled views of them."""
    unsure = np.flatnonzero(scores.max(axis=1) < _SURE)
    if not len(unsure):
        return scores
    views = np.array([_viewed(cell, *view) for view in _VIEWS for cell in ink[unsure]])
    opinions = recognise(views)[0].reshape(len(_VIEWS), len(unsure), -1)
    opinions = np.concatenate([scores[None, unsure], opinions])
    # Size is what tells a pencil mark from a symbol, so scaled views have no say on blanks.
    is_unscaled = [True, *(scale == 1 for scale, _right, _down in _VIEWS)]
    odds = opinions[..., 0] - np.logaddexp.reduce(opinions[..., 1:], axis=2)
    symbols = _normalised(opinions[..., 1:])
    trust = np.exp(4 * symbols.max(axis=2, keepdims=True))
    symbols = _normalised((symbols * trust).sum(axis=0) / trust.sum(axis=0))
    better = scores.copy()
    better[unsure] = _normalised(np.column_stack([odds[is_unscaled].mean(axis=0), symbols]))
    return better


def _viewed(cell: Array, scale: float, right: int, down: int) -> Array:
    offset = (1 - scale) * (SIDE - 1) / 2
    view = np.array([[scale, 0, offset + right], [0, scale, offset + down]])
    return cv2.warpAffine(cell, view, (SIDE, SIDE), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)


def _normalised(scores: Array) -> Array:
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
