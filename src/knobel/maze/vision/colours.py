"""The game's colours, compared by hue and saturation alone: light and texture change the rest."""

from itertools import chain

import numpy as np

from knobel.maze.vision.arrays import Array

GREY = (0x80, 0x80, 0x80)
# The cells of the red, yellow and blue key.
KEYS = ((0xCE, 0x21, 0x21), (0xDD, 0xDD, 0x41), (0x3F, 0x7C, 0xF4))
# Plain cells, and the player's, on the way to the red, yellow and blue key.
WALKING = ((0x5C, 0x1B, 0x1B), (0x5C, 0x57, 0x1B), (0x1B, 0x31, 0x5C))
PLAYER = ((0xFF, 0x90, 0x52), (0xFF, 0xFE, 0x5C), (0x70, 0xCA, 0xFF))
STRIKE = (0xBA, 0x00, 0x00)
SOLVED = (0x48, 0xA1, 0x48)

Colour = tuple[int, int, int]

_GREY_IN_WARM_LIGHT = (0x80, 0x6C, 0x58)
_PALETTES = [
    (GREY, _GREY_IN_WARM_LIGHT, *KEYS),
    *zip(WALKING, PLAYER, strict=True),
    (STRIKE,),
    (SOLVED,),
]
_ALL = tuple(chain(*_PALETTES))
_IS_IN_PALETTE = np.array([[colour in palette for palette in _PALETTES] for colour in _ALL])


def nearest(colours: Array, palette: tuple[Colour, ...]) -> list[int]:
    """For each colour, a position in the palette."""
    return list(map(int, _distances(colours, palette).argmin(axis=1)))


def share_in_one_phase(colours: Array) -> float:
    """The largest share of these colours that a field could show at once."""
    is_near = _distances(colours, _ALL) < 0.3
    return float((is_near @ _IS_IN_PALETTE).mean(axis=0).max())


def _distances(colours: Array, palette: tuple[Colour, ...]) -> Array:
    found, known = (
        (rgb + 1.0) / (rgb.max(axis=1, keepdims=True) + 1.0) for rgb in (colours, np.array(palette))
    )
    return np.asarray(np.linalg.norm(found[:, None] - known, axis=2))
