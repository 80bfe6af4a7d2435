"""From a picture to puzzles, with what was assumed and what is in doubt."""

from collections.abc import Iterable, Iterator
from statistics import mode

import numpy as np

from knobel.errors import KnobelError, Place
from knobel.maze.contacts import order_by_contacts
from knobel.maze.geometry.polygons import Polygon
from knobel.maze.geometry.rings import MODULE_CELLS
from knobel.maze.layout import Layout, cell_names
from knobel.maze.puzzle import Puzzle
from knobel.maze.screenshot import Screenshot, up_assumption
from knobel.maze.vision.arrays import Array, flipped
from knobel.maze.vision.contents import contents_of
from knobel.maze.vision.doubts import contents_doubts, framing_doubts, layout_doubts
from knobel.maze.vision.quads import in_picture
from knobel.maze.vision.search import Find, find_fields
from knobel.messages import _
from knobel.pictures.loading import pages

_LONGEST_SIDE = 3840


def pictured_puzzles(chunks: Iterable[bytes], place: Place) -> Iterator[Puzzle | KnobelError]:
    is_empty = True
    for page in pages(chunks, longest_side=_LONGEST_SIDE):
        finds = find_fields(page.pixels)
        height, width, _channels = page.pixels.shape
        for number, find in enumerate(finds, 1):
            is_empty = False
            origin = place._replace(page=page.number, entry=number if len(finds) > 1 else None)
            if len(find.fit.sites) == MODULE_CELLS:
                yield _puzzle(find, (width, height), origin)
            else:
                cause = _(
                    "The picture seems to show a module, but with {count} cells and not 10. "
                    "Take a larger one, with nothing in front of the field."
                )
                yield KnobelError(cause.format(count=len(find.fit.sites)), origin)
    if is_empty:
        raise KnobelError(
            _(
                "No Voronoi Maze was found in the picture. It must show the whole field, "
                "at least 150 pixels wide."
            )
        )


def _puzzle(find: Find, size: tuple[int, int], origin: Place) -> Puzzle:
    quad, field, fit = find
    contents = contents_of(field, fit.sites)
    turns = mode(contents.turns or [0])
    upright = fit.layout.turned(90 * turns)
    order = order_by_contacts(upright)
    names = [cell_names(MODULE_CELLS)[order.index(cell)] for cell in range(MODULE_CELLS)]
    doubts = [
        *layout_doubts(fit, Layout(tuple(names), upright.rings, upright.polygons)),
        *contents_doubts(contents),
        *framing_doubts(quad, size),
    ]
    return Puzzle(
        layout=Layout.from_polygons(
            [np.round(upright.polygons[cell], 6).tolist() for cell in order]
        ),
        keys=tuple(names[cell] for cell in contents.keys) or None,
        player_start=None if contents.player is None else names[contents.player],
        screenshot=Screenshot(
            phase=contents.phase,
            collected=contents.collected,
            up_assumed=not contents.turns,
            doubtful=bool(doubts),
            size=size,
            corners=_rounded(np.roll(quad, turns, axis=0)[::-1]),
            outlines=tuple(
                _rounded(in_picture(flipped(fit.layout.polygons[cell]), quad)) for cell in order
            ),
        ),
        warnings=(*doubts, *([] if contents.turns else [up_assumption()])),
        origin=origin,
    )


def _rounded(points: Array) -> Polygon:
    return tuple((x, y) for x, y in points.round(1).tolist())
