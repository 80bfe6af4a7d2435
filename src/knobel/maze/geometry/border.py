"""What follows from naming the cells along the bottom, right, top and left in order."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from knobel.errors import KnobelError
from knobel.maze.geometry.contact_questions import side_in_a_sentence
from knobel.maze.geometry.rings import SIDE_WORDS, SIDES
from knobel.messages import _

# The cells along each side, counter-clockwise from the bottom-left corner. A corner's cell stands
# in both of its groups. While the walk is under way, there are fewer than four.
Groups = Sequence[Sequence[str]]


def check_border(groups: Groups) -> None:
    if len(groups) > len(SIDES) or not all(groups):
        raise KnobelError(_("The border has four groups: bottom / right / top / left."))
    for side, group in zip(SIDES, groups, strict=False):
        if len(set(group)) < len(group):
            twice = next(name for name in group if group.count(name) > 1)
            cause = _("{cell} cannot touch {side} twice.")
            raise KnobelError(cause.format(cell=twice, side=side_in_a_sentence(side)))
    for group, following in pairwise(groups):
        if group[-1] != following[0]:
            cause = _(
                "One side ends with {last}, but the next begins with {first}. "
                "Name a corner's cell on both of its sides."
            )
            raise KnobelError(cause.format(last=group[-1], first=following[0]))


def border_contacts(groups: Groups) -> Iterator[tuple[str, str]]:
    for side, group in zip(SIDES, groups, strict=False):
        yield from ((name, SIDE_WORDS[side].upper()) for name in group)
        yield from pairwise(group)


def border_loops(groups: Groups) -> list[tuple[str, ...]]:
    """The closed walk, cut into simple loops at each cell that it meets a second time."""
    loops: list[tuple[str, ...]] = []
    trail: list[str] = []
    for name, _repeats in groupby(name for group in groups for name in group):
        if name in trail:
            loops.append(tuple(trail[trail.index(name) :]))
            del trail[trail.index(name) :]
        elif any(name in loop for loop in loops):
            raise KnobelError(_("The border cannot come back to {cell} there.").format(cell=name))
        trail.append(name)
    return loops
