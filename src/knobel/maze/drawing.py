"""Mazes as SVG: the layout, the walls, the route, or one step of the derivation."""

from collections.abc import Iterable
from typing import Literal

from knobel.errors import KnobelError
from knobel.maze.decoder import Decoded
from knobel.maze.layout import Line
from knobel.maze.picture import ACCENT, FAINT, INK, Picture, between
from knobel.maze.puzzle import Puzzle
from knobel.maze.solving import Solution, solve
from knobel.maze.walls import Maze
from knobel.messages import _, quoted

View = Literal["layout", "walls", "route"]


def draw(
    puzzle: Puzzle, *, view: View = "route", step: int | None = None, collected: int | None = None
) -> str:
    """The picture as SVG text. `step` shows that pick instead: 0 is the start cell's."""
    if view not in ("layout", "walls", "route"):
        cause = _("{text} is not a view. Choose layout, walls or route.")
        raise KnobelError(cause.format(text=quoted(view)))
    if step is not None:
        return _draw_step(puzzle.maze(), step)
    if view == "layout":
        return draw_layout(puzzle)
    return draw_solution(solve(puzzle, collected=collected), view=view)


def draw_solution(solution: Solution, *, view: View, step: int | None = None) -> str:
    """As `draw`, for a maze that is solved already."""
    puzzle = solution.puzzle
    if step is not None:
        return _draw_step(solution.maze, step)
    if view == "layout":
        return draw_layout(puzzle)
    picture = Picture(puzzle.layout)
    if puzzle.exit is None:
        picture.lines(solution.maze.passable, FAINT, 1.5, dashes="3 6")
    picture.lines(solution.maze.walls, INK, 7)
    if view == "route":
        picture.route(solution.legs)
    picture.frame([puzzle.entrance, puzzle.exit])
    if puzzle.exit is None:
        picture.names()
    picture.markers(puzzle.keys or (), puzzle.player_start)
    return picture.svg(puzzle.serial or "")


def draw_layout(puzzle: Puzzle, walls: Iterable[Line] = ()) -> str:
    """What the defuser sees: no walls, but for any that strikes have revealed."""
    picture = Picture(puzzle.layout)
    picture.lines(puzzle.layout.lines, INK, 2)
    picture.lines(walls, INK, 7)
    picture.frame([])
    picture.names()
    picture.markers(puzzle.keys or (), puzzle.player_start)
    return picture.svg(puzzle.serial or "")


def _draw_step(maze: Maze, position: int) -> str:
    layout, picture = maze.layout, Picture(maze.layout)
    if not isinstance(maze, Decoded) or not 0 <= position <= len(maze.steps):
        raise KnobelError(_("This maze has no step {step}.").format(step=position))
    if position == 0:
        number, chosen = maze.number, maze.border_cells.index(maze.start_cell)
        picture.tint([maze.start_cell])
        picture.lines(layout.lines, FAINT, 1.5)
        pieces = [layout.longest_border_piece(cell) for cell in layout.border]
    else:
        *earlier, step = maze.steps[:position]
        number, chosen = step.number, step.index
        discovered = {maze.start_cell, *(done.discovered for done in earlier)}
        opened = {done.chosen for done in earlier}
        picture.tint(sorted(discovered))
        picture.lines([line for line in layout.lines if discovered.isdisjoint(line)], FAINT, 1.5)
        picture.lines(sorted(opened), FAINT, 1.5, dashes="3 6")
        closed = [line for line in layout.lines if discovered >= set(line) and line not in opened]
        picture.lines(closed, INK, 7)
        picture.lines(step.options, ACCENT, 3)
        pieces = [layout.line_ends(picture.edge_of(line)) for line in step.options]
    picture.frame([])
    picture.names()
    picture.numbers([between(*piece, 0.5) for piece in pieces], chosen)
    caption = _("{number} divided by {n} is {quotient}, remainder {index}")
    return picture.svg(
        caption.format(number=number, n=len(pieces), quotient=number // len(pieces), index=chosen)
    )
