"""What the game logged about a module, checked against our own derivation."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from knobel.maze.decoder import Decoded
from knobel.maze.layout import Line, lines_text
from knobel.messages import _


@dataclass(kw_only=True)
class History:
    """`strikes` are pairs: the player's cell, and the cell tapped. A log may lack any part."""

    module: int
    number: int | None = None
    border_cells: tuple[str, ...] | None = None
    start_cell: str | None = None
    # The list and the pick of each step, by the step's position from 0.
    picks: dict[int, tuple[tuple[Line, ...], Line]] = field(default_factory=dict)
    passable: tuple[Line, ...] | None = None
    strikes: list[tuple[str, str]] = field(default_factory=list)
    solved: bool = False


def differences(history: History, maze: Decoded) -> Iterator[str]:
    """The first point at which the derivations part, and how the mazes differ in the end."""
    parts: list[tuple[str, object, object]] = [
        (_("the serial's value"), history.number, maze.number),
        (
            _("the border cells"),
            history.border_cells and " ".join(history.border_cells),
            " ".join(maze.border_cells),
        ),
        (_("the start cell"), history.start_cell, maze.start_cell),
    ]
    for position, step in enumerate(maze.steps):
        if logged := history.picks.get(position):
            what = _("the list of step {step}").format(step=position + 1)
            parts.append((what, lines_text(logged[0]), lines_text(step.options)))
            what = _("the pick of step {step}").format(step=position + 1)
            parts.append((what, lines_text([logged[1]]), lines_text([step.chosen])))
    unequal = [part for part in parts if part[1] not in (None, part[2])][:1]
    if history.passable is not None and set(history.passable) != set(maze.passable):
        unequal.append(
            (_("the passable lines"), lines_text(history.passable), lines_text(maze.passable))
        )
    for what, theirs, ours in unequal:
        wording = _("The log differs in {what}: it has {logged}, but the rules give {derived}.")
        yield wording.format(what=what, logged=theirs, derived=ours)
    for start, goal in history.strikes:
        if maze.layout.line(start, goal) not in maze.walls:
            wording = _(
                "The log has a strike from {start} to {goal}, where the rules give no wall."
            )
            yield wording.format(start=start, goal=goal)


def wall_step(maze: Decoded, start: str, goal: str) -> int | None:
    """The step, counted from 1, that made a wall of this line. None if it is no wall."""
    line = maze.layout.line(start, goal)
    if line not in maze.walls:
        return None
    return max(position for position, step in enumerate(maze.steps, 1) if step.discovered in line)


def explain_strike(maze: Decoded, start: str, goal: str) -> str:
    if (position := wall_step(maze, start, goal)) is None:
        return _("{start} to {goal}: by the rules, that is no wall.").format(start=start, goal=goal)
    step = maze.steps[position - 1]
    return _(
        "{start} to {goal} crosses a wall. It left the list in step {step}, when {chosen} "
        "discovered {cell}. The way round is {route}."
    ).format(
        start=start,
        goal=goal,
        step=position,
        chosen=lines_text([step.chosen]),
        cell=step.discovered,
        route=", ".join(maze.route(start, keys=[goal])),
    )
