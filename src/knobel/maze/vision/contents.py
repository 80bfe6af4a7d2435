"""What the cells hold: the phase, the keys, the player, and which way the key icons point."""

from dataclasses import dataclass
from statistics import mode

import cv2
import numpy as np

from knobel.maze.screenshot import Phase
from knobel.maze.vision.arrays import Array, length
from knobel.maze.vision.colours import GREY, KEYS, SOLVED, STRIKE, WALKING, Colour, nearest
from knobel.maze.vision.traces import SIZE, Field

# The colour of a plain cell, and the phase and number of keys taken that it stands for.
_PHASES: dict[Colour, tuple[Phase, int | None]] = {
    GREY: ("overview", None),
    **{colour: ("walking", taken) for taken, colour in enumerate(WALKING)},
    STRIKE: ("strike", None),
    SOLVED: ("solved", len(KEYS)),
}
# The player's cell is 2.8 times as bright as the others, less what the texture takes.
_LIT = 1.6
_MIN_ICON_PIXELS = 15


@dataclass(frozen=True, kw_only=True)
class Contents:
    """Cells are given by number.

    `turns` has, for each key icon that shows, the quarter turns clockwise that set it upright.
    """

    phase: Phase
    collected: int | None = None
    keys: tuple[int, ...] = ()
    player: int | None = None
    turns: tuple[int, ...] = ()


def contents_of(field: Field, sites: Array) -> Contents:
    cells = _interiors(sites)
    colours = np.array([_colour(field, cells == cell) for cell in range(len(sites))])
    # In the overview most cells are grey, which tells the colour of the light.
    kinds = nearest(colours * GREY / np.median(colours, axis=0), (GREY, *KEYS))
    if all(kinds.count(kind) == 1 for kind in (1, 2, 3)):
        return _overview(field, cells, colours, tuple(map(kinds.index, (1, 2, 3))))
    commonest = mode(nearest(colours, tuple(_PHASES)))
    phase, collected = list(_PHASES.values())[commonest]
    if phase == "overview":
        return Contents(phase=phase)
    levels = colours.max(axis=1)
    player = None
    # A lit cell also tells the red walk from a strike, whose hue is much the same.
    if phase in ("walking", "strike") and levels.max() > _LIT * np.median(levels):
        phase, collected, player = "walking", collected or 0, int(levels.argmax())
    elif field.marker is not None:
        player = int(length(sites - field.marker).argmin())
    return Contents(phase=phase, collected=collected, player=player)


def _overview(field: Field, cells: Array, colours: Array, keys: tuple[int, ...]) -> Contents:
    icons = [_icon(field.pixels, cells == key, colours[key]) for key in keys]
    turns = tuple(turn for turn in map(_turns_to_upright, icons) if turn is not None)
    # The keys that were taken before a strike have lost their icons.
    taken = next((count for count, icon in enumerate(icons) if len(icon)), 0)
    return Contents(phase="overview", collected=taken or None, keys=keys, turns=turns)


def _interiors(sites: Array) -> Array:
    """Each pixel's cell, or -1 near a line or the frame."""
    centres = (np.arange(SIZE, dtype=np.float32) + 0.5) / SIZE
    distances = np.array([(centres - x) ** 2 + (centres[:, None] - y) ** 2 for x, y in sites])
    cells = distances.argmin(axis=0).astype(np.uint8)
    is_inside = cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((5, 5))) == 0
    is_inside &= np.pad(np.ones((SIZE - 8,) * 2, bool), 4)
    return np.where(is_inside, cells.astype(int), -1)


def _colour(field: Field, cell: Array) -> Array:
    visible = field.pixels[::2, ::2][(cell & ~field.hidden)[::2, ::2]]
    return np.percentile(visible, 70, axis=0) + 1 if len(visible) else np.ones(3)


def _icon(pixels: Array, cell: Array, colour: Array) -> Array:
    """The points of the largest white thing in a cell, or else, as in the manual, black thing."""
    whiteness = (pixels[..., colour.argmin()] - colour.min()) / max(1, 255 - colour.min())
    blackness = 1 - 3 * (pixels[..., colour.argmax()] / colour.max())
    for ink in (whiteness * cell, blackness * cell):
        if ink.max() > 0.25:
            is_ink = ink > ink.max() / 2
            _count, blobs = cv2.connectedComponents(
                cv2.dilate(is_ink.view(np.uint8), np.ones((3, 3)))
            )
            points = np.argwhere(is_ink & (blobs == np.bincount(blobs[is_ink]).argmax()))
            if len(points) >= _MIN_ICON_PIXELS:
                return np.asarray(points[:, ::-1] - points[:, ::-1].mean(axis=0))
    return np.empty((0, 2))


def _turns_to_upright(icon: Array) -> int | None:
    """An upright key lies aslant, with its ring, the wider end, at the upper left."""
    if not len(icon):
        return None
    variances, axes = np.linalg.eigh(np.cov(icon.T))
    across, along = axes.T
    positions = icon @ along
    is_long = variances[1] > 2.5 * variances[0] and np.ptp(positions) > 0.04 * SIZE
    if not is_long or min(abs(along)) < 0.35:
        return None
    is_ahead = positions > (positions.min() + positions.max()) / 2
    ahead, behind = (np.std(icon[half] @ across) for half in (is_ahead, ~is_ahead))
    if max(ahead, behind) < 1.15 * min(ahead, behind):
        return None
    right, down = along if ahead > behind else -along
    return [(-1, -1), (-1, 1), (1, 1), (1, -1)].index((np.sign(right), np.sign(down)))
