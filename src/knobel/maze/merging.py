"""Adding up screenshots of one module: the overview shows the keys, and the walk the player."""

from dataclasses import replace
from math import dist

from knobel.errors import require
from knobel.maze.contacts import order_by_contacts
from knobel.maze.geometry.polygons import centroid
from knobel.maze.geometry.rings import SIDES
from knobel.maze.layout import Layout
from knobel.maze.puzzle import Puzzle
from knobel.maze.screenshot import Screenshot, up_assumption
from knobel.messages import _

# Two modules can have the same contacts, but hardly with all cells this near each other.
_MAX_SHIFT = 0.06


def merge(first: Puzzle, second: Puzzle) -> Puzzle | None:
    """`first` with what the screenshot `second` adds, or None if that shows another module.

    The names stay. So does the orientation, unless it was assumed and `second` shows it.
    """
    require(first, Puzzle)
    require(second, Puzzle)
    if not (shot := second.screenshot) or not (match := _match(first.layout, second.layout)):
        return None
    degrees, counterparts = match
    names = {second.layout.cells[it]: first.layout.cells[n] for n, it in enumerate(counterparts)}
    keys = second.keys and tuple(names[key] for key in second.keys)
    if keys and first.keys not in (None, keys):
        return None
    was_assumed = bool(first.screenshot and first.screenshot.up_assumed)
    layout, warnings = first.layout, first.warnings
    if was_assumed and not shot.up_assumed:
        layout = layout.turned(-degrees)
        warnings = tuple(warning for warning in warnings if warning != up_assumption())
    elif degrees and not shot.up_assumed:
        warnings = (*warnings, _("The key icons disagree about which way is up."))
    player = _player(first, shot, names.get(second.player_start or ""))
    counts = [count for count in (first.keys_taken, shot.collected) if count is not None]
    screenshot = replace(
        shot,
        collected=max(counts, default=second.keys_taken),
        up_assumed=was_assumed and shot.up_assumed,
        doubtful=bool(first.screenshot and first.screenshot.doubtful),
        outlines=tuple(shot.outlines[cell] for cell in counterparts),
    )
    return replace(
        first,
        layout=layout,
        unturned=None,
        keys=first.keys or keys,
        player_start=player,
        screenshot=screenshot,
        warnings=tuple(dict.fromkeys(warnings)),
    )


def _player(first: Puzzle, shot: Screenshot, shown: str | None) -> str | None:
    """Keys are never given back, so the picture with more of them taken is the later one."""
    before = first.keys_taken or 0
    if shot.phase == "overview":
        return None if (shot.collected or 0) > before else first.player_start
    is_earlier = shot.collected is not None and shot.collected < before
    return first.player_start if is_earlier else shown


def _match(first: Layout, second: Layout) -> tuple[int, list[int]] | None:
    """How far to turn `second` to get `first`, and its cell for each cell of `first`."""
    if first.sketched or len(first.cells) != len(second.cells):
        return None
    order = order_by_contacts(first)
    matches = []
    for degrees in (0, 90, 180, 270):
        turned = second.turned(degrees)
        partners = dict(zip(order, order_by_contacts(turned), strict=True))
        partners |= {side: side for side in SIDES}
        is_alike = all(
            {partners[it] for it in first.rings[cell]} == set(turned.rings[partners[cell]])
            for cell in order
        )
        shift = max(
            dist(centroid(first.polygons[cell]), centroid(turned.polygons[partners[cell]]))
            for cell in order
        )
        if is_alike and shift <= _MAX_SHIFT:
            matches.append((shift, degrees, [partners[cell] for cell in sorted(order)]))
    return min(matches)[1:] if matches else None
