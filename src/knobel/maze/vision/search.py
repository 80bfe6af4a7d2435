"""The fields in a picture, each with the cells that fit it best."""

from collections import deque
from typing import NamedTuple

from knobel.maze.vision.arrays import Array, luma
from knobel.maze.vision.candidates import candidate_fields
from knobel.maze.vision.cells import Fit, best_fit
from knobel.maze.vision.frames import finely_snapped, trimmed
from knobel.maze.vision.quads import is_among, overlap
from knobel.maze.vision.traces import Field

# Bounds the time that a picture full of look-alikes takes.
_MAX_FAILURES = 6
_MIN_SCORE = 0.1
_GOOD_COST = 0.14
_CLEAR_LINE = 0.15
_SAME_QUAD = 0.008


class Find(NamedTuple):
    quad: Array
    field: Field
    fit: Fit

    @property
    def is_good(self) -> bool:
        return self.fit.cost < _GOOD_COST


def find_fields(pixels: Array) -> list[Find]:
    """From left to right."""
    levels = luma(pixels)
    candidates = deque(candidate_fields(pixels, levels))
    finds: list[Find] = []
    tried: list[Array] = []
    min_score = _MIN_SCORE
    while candidates and len(tried) - len(finds) < _MAX_FAILURES:
        score, rough = candidates.popleft()
        if score < min_score or any(find.is_good and overlap(rough, find.quad) for find in finds):
            continue
        quad = finely_snapped(levels, rough)
        if is_among(quad, tried, _SAME_QUAD):
            continue
        tried.append(quad)
        field = Field(pixels, quad)
        if fit := best_fit(field):
            finds = _with(finds, find := Find(quad, field, fit))
            if find.is_good:
                # A second module on the same screen would look about as promising.
                min_score = max(min_score, 0.4 * score)
        inner = trimmed(quad, field.traces(_CLEAR_LINE))
        if not is_among(inner, tried, _SAME_QUAD):
            candidates.appendleft((score, inner))
    return sorted(finds, key=lambda find: find.quad[:, 0].mean())


def _with(finds: list[Find], new: Find) -> list[Find]:
    """Of two that overlap, the better stays."""
    if any(find.fit.cost <= new.fit.cost and overlap(new.quad, find.quad) for find in finds):
        return finds
    return [*(find for find in finds if not overlap(new.quad, find.quad)), new]
