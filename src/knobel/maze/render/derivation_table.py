"""The derivation as a table, for the terminal and for paper."""

from knobel.maze.decoder import Decoded
from knobel.maze.layout import lines_text
from knobel.messages import _


def derivation_table(maze: Decoded) -> list[tuple[str, ...]]:
    """The heads of the columns, the start cell's pick, and a row for each line's."""
    border, start = maze.border_cells, maze.start_cell
    rows = [
        (_("Step"), _("Number"), "n", _("Remainder"), _("Pick"), _("New cell"), _("List")),
        (_("Start"), maze.number, len(border), border.index(start), start, start, " ".join(border)),
        *(
            (
                position,
                step.number,
                step.n,
                step.index,
                lines_text([step.chosen]),
                step.discovered,
                lines_text(step.options),
            )
            for position, step in enumerate(maze.steps, 1)
        ),
    ]
    return [tuple(map(str, row)) for row in rows]
