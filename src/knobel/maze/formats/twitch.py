"""Routes as Twitch Plays commands, in the letters that the module shows."""

import re
from collections.abc import Sequence

from knobel.errors import KnobelError
from knobel.maze.layout import Layout
from knobel.maze.puzzle import Puzzle
from knobel.messages import _


def parse_letters(text: str, layout: Layout) -> dict[str, str]:
    """Read `A=M,B=P,...`, or one letter for each cell in the layout's order."""
    if "=" in text:
        words = re.sub(r"\s*=\s*", "=", text).replace(",", " ").split()
        pairs = [(layout.name(word.rpartition("=")[0]), word.rpartition("=")[2]) for word in words]
        is_complete = True
    else:
        typed = re.sub(r"[\s,]", "", text)
        pairs = list(zip(layout.cells, typed, strict=False))
        is_complete = len(typed) == len(layout.cells)
    letters = {cell: letter.upper() for cell, letter in pairs}
    distinct = {letter for letter in letters.values() if re.fullmatch("[A-Z]", letter)}
    if not is_complete or len(distinct) != len(pairs):
        raise KnobelError(
            _("Give each cell a different letter: as A=M,B=P,... or one for every cell in order.")
        )
    return letters


def is_in_overview(puzzle: Puzzle, collected: int | None) -> bool:
    """The player's cell shows only during the walk, so only a strike leads back to the overview."""
    if not (screenshot := puzzle.screenshot):
        return collected is not None
    if screenshot.phase == "overview":
        return collected is not None or screenshot.collected is not None
    return screenshot.phase == "strike"


def twitch_commands(
    route: Sequence[str], letters: dict[str, str], *, module: str, in_overview: bool
) -> list[str]:
    """During the walk, `go` would be read as the letters G and O, so it is sent only if due."""
    if unknown := [cell for cell in dict.fromkeys(route) if cell not in letters]:
        cause = _("The route also needs the module's letters for {cells}.")
        raise KnobelError(cause.format(cells=", ".join(unknown)))
    commands = ["go"] * in_overview + [" ".join(letters[cell] for cell in route)]
    return [f"!{module} {command}" for command in commands if route]
