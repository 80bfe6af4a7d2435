"""A page to cut in two: what the defuser says, and what the expert does."""

from collections.abc import Iterator, Sequence

from knobel.errors import KnobelError
from knobel.graphics.booklet_options import PAPERS, Paper
from knobel.graphics.elements import Drawing, Element, Font, Group, Polyline, Stroke, Text
from knobel.maze.layout import Layout
from knobel.maze.render.canvas import OUTLINE, MazeCanvas
from knobel.messages import _, quoted

_MARGIN, _PICTURE_SIDE, _GAP = 42, 170, 22
_MUTED = "#555555"
_BODY = Font(10.5, "words", anchor="start")
_STEP_HEIGHT = 48
# Named in the order in which the protocol meets them.
_SITES = (
    *((0.15, 0.16), (0.5, 0.12), (0.85, 0.19), (0.88, 0.53), (0.82, 0.86)),
    *((0.47, 0.87), (0.16, 0.82), (0.11, 0.49), (0.38, 0.5), (0.64, 0.47)),
)


def protocol_card(*, paper: Paper = "a4") -> bytes:
    """A PDF of one page, with the steps of a dictation for the defuser and for the expert."""
    from knobel.graphics.pdf import Document

    if paper not in PAPERS:
        cause = _("{text} is not a paper size. Choose a4 or letter.")
        raise KnobelError(cause.format(text=quoted(paper)))
    width, height = PAPERS[paper]
    inner = width - 2 * _MARGIN
    picture = _example_picture()
    defuser = _half(_("Defuser"), _defuser_steps(), _spoken_example(), picture, inner)
    expert = _half(_("Expert"), _expert_steps(), _written_example(), picture, inner)
    shapes: list[Element] = [
        Group(list(defuser), (_MARGIN, _MARGIN)),
        Polyline([[(0, height / 2), (width, height / 2)]], Stroke(_MUTED, 0.5, (4, 5))),
        Group(list(expert), (_MARGIN, height / 2 + _MARGIN)),
    ]
    document = Document("Voronoi Maze")
    document.add_page(Drawing(width, height, shapes))
    return document.content()


def _example_picture() -> Element:
    layout = Layout.from_sites(_SITES)
    picture = MazeCanvas(layout, emphasis=2)
    picture.lines(layout.lines, OUTLINE)
    picture.frame([])
    picture.names()
    return picture.scaled(_PICTURE_SIDE)


def _half(
    role: str, steps: Sequence[str], example: Sequence[str], picture: Element, width: float
) -> Iterator[Element]:
    from knobel.graphics.typesetting import fitted

    yield Text((0, 0), f"Voronoi Maze: {role}", Font(19, "words-bold", anchor="start"))
    left = width - _PICTURE_SIDE
    for number, step in enumerate(steps, 1):
        level = number * _STEP_HEIGHT
        yield Text((0, level), str(number), Font(16, "words-bold", _MUTED, "start"))
        yield from fitted((20, level), step, _BODY, left - 20 - _GAP, _STEP_HEIGHT - 4)
    yield Group([picture], (left, 30))
    for row, line in enumerate(example):
        at = left, 30 + _PICTURE_SIDE + _GAP + 14 * row
        yield from fitted(at, line, Font(9, "words", anchor="start"), _PICTURE_SIDE)


def _defuser_steps() -> list[str]:
    return [
        _("Do not tap yet. Hold the bomb so that each key has its ring at the upper left."),
        _(
            "Name the cells on the border A, B, C and so on: along the bottom from the left, "
            "up the right side, back along the top, and down the left side."
        ),
        _("A cell that you meet again keeps its name. Then name the inner cells, ten in all."),
        _(
            "Say which cells touch when you are asked. Even a very short line counts. "
            "Point at a cell to see an arrow to each neighbour."
        ),
        _(
            "Spell the serial number. Name the cells of the red, yellow and blue key now: "
            "they vanish at the first tap."
        ),
        _(
            "Tap any cell, say which one lights up, and follow the route. "
            "After a strike, say how many keys you have, and tap any cell again."
        ),
    ]


def _expert_steps() -> list[str]:
    return [
        _("Open the expert's desk and choose Guided, or run 'knobel maze guide'."),
        _("Read each question aloud, and type the answer. Type 'none' if there is no such cell."),
        _("Enter the serial number and the three keys before the defuser taps anything."),
        _(
            "Have the defuser tap any cell, and enter the one that lights up. "
            "If Knobel warns you, check with the defuser before the first move."
        ),
        _("Read out the route one tap at a time, each with its name and its direction."),
        _("After a strike, enter the player's cell and the number of keys taken."),
    ]


def _spoken_example() -> list[str]:
    return [
        _("Bottom: A, B, C"),
        _("Right: D, E"),
        _("Top: F, G"),
        _("Left: H"),
        _("Inner cells: I, J"),
        _("I touches A, B, F, G, H and J."),
    ]


def _written_example() -> list[str]:
    return [
        _("Without Knobel's questions, write:"),
        "border: A B C / C D E / E F G / G H A",
        "I: A B F G H J",
        "J: B C D E F",
    ]
