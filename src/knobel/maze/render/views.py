"""The views of a maze: the layout, the walls, the route, or one step of the derivation."""

from collections.abc import Iterable
from typing import Literal

from knobel.errors import KnobelError, require
from knobel.maze.decoder import Decoded
from knobel.maze.derivation_stages import stage_of
from knobel.maze.geometry.polygons import between
from knobel.maze.layout import Layout, Line
from knobel.maze.notebook import notebook_svg
from knobel.maze.puzzle import Puzzle
from knobel.maze.render.canvas import (
    OPTION,
    OUTLINE,
    PASSABLE,
    STRUCK,
    UNDECIDED,
    WALL,
    MazeCanvas,
)
from knobel.maze.solving import Solution, solve
from knobel.maze.walls import Maze
from knobel.messages import _, quoted

View = Literal["layout", "walls", "route"]


def draw(
    puzzle: Puzzle, *, view: View = "route", step: int | None = None, collected: int | None = None
) -> str:
    """The picture as SVG text. `step` shows that pick instead: 0 is the start cell's."""
    require(puzzle, Puzzle)
    if view not in ("layout", "walls", "route"):
        cause = _("{text} is not a view. Choose layout, walls or route.")
        raise KnobelError(cause.format(text=quoted(view)))
    if view == "layout" and step is None:
        return draw_layout(puzzle)
    return draw_solution(solve(puzzle, collected=collected), view=view, step=step)


def draw_solution(solution: Solution, *, view: View, step: int | None = None) -> str:
    """As `draw`, for a maze that is solved already."""
    if step is not None:
        return _draw_step(solution.maze, step)
    return picture_of(solution, view).svg(solution.puzzle.serial or "")


def draw_layout(puzzle: Puzzle, walls: Iterable[Line] = ()) -> str:
    """What the defuser sees: no walls, but for any that strikes have revealed."""
    return _layout_picture(puzzle, walls).svg(puzzle.serial or "")


@notebook_svg.register
def _layout_in_a_notebook(layout: Layout) -> str:
    return draw_layout(Puzzle(layout=layout))


@notebook_svg.register
def _maze_in_a_notebook(maze: Maze) -> str:
    return draw(Puzzle(layout=maze.layout, passable=maze.passable))


def picture_of(solution: Solution, view: View) -> MazeCanvas:
    puzzle = solution.puzzle
    if view == "layout":
        return _layout_picture(puzzle, ())
    picture = MazeCanvas(puzzle.layout)
    if puzzle.exit is None:
        picture.lines(solution.maze.passable, PASSABLE)
    picture.lines(solution.maze.walls, WALL)
    if puzzle.history:
        struck = {puzzle.layout.line(*strike) for strike in puzzle.history.strikes}
        picture.lines([line for line in solution.maze.walls if line in struck], STRUCK)
    if view == "route":
        picture.route(solution.legs)
    picture.frame([puzzle.entrance, puzzle.exit])
    if puzzle.exit is None:
        picture.names()
    picture.markers(puzzle.known_keys, puzzle.player_start)
    return picture


def _layout_picture(puzzle: Puzzle, walls: Iterable[Line]) -> MazeCanvas:
    picture = MazeCanvas(puzzle.layout)
    picture.lines(puzzle.layout.lines, OUTLINE)
    picture.lines(walls, WALL)
    picture.frame([])
    picture.names()
    picture.markers(puzzle.known_keys, puzzle.player_start)
    return picture


def _draw_step(maze: Maze, position: int) -> str:
    if not isinstance(maze, Decoded):
        raise KnobelError(_("This maze has no step {step}.").format(step=position))
    layout, stage, picture = maze.layout, stage_of(maze, position), MazeCanvas(maze.layout)
    discovered = set(stage.discovered)
    picture.tint(stage.discovered or [maze.start_cell])
    picture.lines([line for line in layout.lines if discovered.isdisjoint(line)], UNDECIDED)
    picture.lines(stage.passable, PASSABLE)
    picture.lines(stage.walls, WALL)
    if position:
        picture.lines(maze.steps[position - 1].options, OPTION)
    picture.frame([])
    picture.names()
    picture.numbers([between(*ends, 0.5) for ends in stage.places(layout)], stage.index)
    return picture.svg(stage.sum)
