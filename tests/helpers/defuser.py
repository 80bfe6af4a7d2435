"""A defuser who looks at a layout, and answers the guide's questions truthfully."""

from knobel import maze
from knobel.maze.geometry.rings import SIDES, border_walk


def sides_of(layout):
    """The cells along the bottom, right, top and left."""
    walk = list(border_walk(layout.rings))
    return [[layout.cells[cell] for cell, its_side in walk if its_side == side] for side in SIDES]


def reply(layout, question, position):
    """`position` counts the questions from 0."""
    if question.topic == "side":
        # The corners' cells have been named before.
        names = sides_of(layout)[position][min(position, 1) : -1 if position == 3 else None]
    elif question.topic == "inner":
        names = [name for cell, name in enumerate(layout.cells) if cell not in layout.border]
    else:
        names = [
            it for it in question.candidates if layout.line(question.subject, it) in layout.lines
        ]
    if question.topic == "contact":
        return "yes" if names else "no"
    return " ".join(names) or "none"


def interview(layout):
    guide = maze.Guide()
    while question := guide.question:
        guide.answer(reply(layout, question, len(guide.answers)))
    return guide


def border_dictation(layout):
    """A border line, and the contacts that it leaves open."""
    sides = sides_of(layout)
    along = {frozenset(side[n : n + 2]) for side in sides for n in range(len(side))}
    rest = [f"{first}: {second}" for first, second in layout.lines if {first, second} not in along]
    return "\n".join(["border: " + " / ".join(map(" ".join, sides)), *rest])
