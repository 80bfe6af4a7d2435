"""A maze as it stands in a booklet: a practice sheet or a pencil maze, and its answer."""

from functools import partial
from math import sqrt

from knobel.graphics.booklet_options import Note, NoteHandler
from knobel.graphics.booklet_pages import CAPTION_HEIGHT, MILLIMETRE, Panel, caption
from knobel.graphics.elements import Drawing, Element, Group
from knobel.maze.decoder import Decoded
from knobel.maze.puzzle import Puzzle
from knobel.maze.render.canvas import MARGIN_SHARE
from knobel.maze.render.practice_sheet import Sheet
from knobel.maze.render.views import View, picture_of
from knobel.maze.solving import Solution
from knobel.messages import _

_MIN_CORRIDOR = 2 * MILLIMETRE


def panels_of(
    solution: Solution, number: int, *, walls: bool, on_note: NoteHandler
) -> tuple[Panel, Panel]:
    """The task and its answer."""
    maze, heading = solution.maze, _("Maze {number}").format(number=number)
    cells = len(maze.layout.cells)
    if isinstance(maze, Decoded) and not walls:
        rules = _(
            "Read the serial number in base 36. Divide it by n, the length of the list: the "
            "remainder picks an entry, counting from 0, and the quotient goes on. Pick the start "
            "cell from the border cells, then one passable line after another."
        )
        return (
            Panel(Sheet(solution, maze, heading, is_answer=False).draw, 1, [rules]),
            Panel(Sheet(solution, maze, heading, is_answer=True).draw, 2),
        )

    draw = partial(_with_walls, solution, heading, on_note)
    tasks_per_page = 4 if cells <= 30 else 2 if cells <= 150 else 1
    answers_per_page = 6 if cells <= 1000 else 2 if cells <= 4000 else 1
    return (
        Panel(partial(draw, "walls"), tasks_per_page, _task(solution.puzzle)),
        Panel(partial(draw, "route"), answers_per_page),
    )


def _with_walls(
    solution: Solution, heading: str, on_note: NoteHandler, view: View, width: float, height: float
) -> Drawing:
    puzzle, side = solution.puzzle, min(width, height - CAPTION_HEIGHT)
    cells = len(puzzle.layout.cells)
    # Only the arrows at a pencil maze's doors need room outside the frame.
    frame = side / (1 + 2 * MARGIN_SHARE) if puzzle.exit else side
    if view == "walls" and frame / sqrt(cells) < _MIN_CORRIDOR:
        on_note(Note(_("This maze comes out too fine for a pencil."), puzzle.origin))
    picture = picture_of(solution, view).scaled(frame)
    shapes: list[Element] = [
        *caption(heading, _("{count} cells").format(count=cells), frame),
        Group([picture], (0, CAPTION_HEIGHT + (side - frame) / 2)),
    ]
    return Drawing(frame, CAPTION_HEIGHT + side, shapes)


def _task(puzzle: Puzzle) -> list[str]:
    if puzzle.keys and puzzle.player_start:
        return [
            _("From the ringed cell, fetch the keys 1, 2 and 3 in turn. Thick lines are walls.")
        ]
    return [_("Find the way from one arrow to the other.")] if puzzle.exit else []
