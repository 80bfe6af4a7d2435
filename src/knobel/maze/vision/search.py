"""The fields in a picture, each with the cells that fit it best."""

from typing import NamedTuple

from knobel.maze.vision.arrays import Array, brightness
from knobel.maze.vision.candidates import candidate_fields
from knobel.maze.vision.cells import Fit, best_fit
from knobel.maze.vision.frames import finely_snapped
from knobel.maze.vision.quads import is_among, overlap, straightened
from knobel.maze.vision.traces import SIZE, Field

# Bounds the time that a picture full of look-alikes takes.
_MAX_FAILURES = 5
_MIN_SCORE = 0.06
_GOOD_COST = 0.2


class Find(NamedTuple):
    quad: Array
    field: Field
    fit: Fit


def find_fields(pixels: Array) -> list[Find]:
    """From left to right."""
    finds: list[Find] = []
    tried: list[Array] = []
    levels = brightness(pixels)
    failures, min_score = 0, _MIN_SCORE
    for score, rough in candidate_fields(pixels, levels):
        if score < min_score or failures == _MAX_FAILURES:
            break
        if any(find.fit.cost < _GOOD_COST and overlap(rough, find.quad) for find in finds):
            continue
        quad = finely_snapped(levels, rough)
        if is_among(quad, tried, 0.008):
            continue
        tried.append(quad)
        field = Field(straightened(pixels, quad, SIZE))
        fit = best_fit(field)
        if not fit or any(find.fit.cost <= fit.cost and overlap(quad, find.quad) for find in finds):
            failures += 1
            continue
        finds = [*(find for find in finds if not overlap(quad, find.quad)), Find(quad, field, fit)]
        if fit.cost < _GOOD_COST:
            # A second module on the same screen would look about as promising.
            min_score = max(min_score, 0.3 * score)
    return sorted(finds, key=lambda find: find.quad[:, 0].mean())
