"""What is said where there is no step to give."""

from knobel.errors import Note
from knobel.messages import _
from knobel.sudoku.search.solving import Status


def verdict_text(status: Status) -> str:
    """Why the steps have come to an end, in a puzzle with this status."""
    return {
        "unique": _("Solved!"),
        "multiple": _("Several solutions are left, and they agree in no free cell."),
        "none": _("There is no solution."),
        "timeout": _("Gave up at the timeout."),
    }[status]


def unsolvable_puzzle() -> Note:
    """As opposed to a position that the player's moves have left without a solution."""
    return Note(_("The puzzle itself has no solution."), option="check")


def no_mistake_text() -> str:
    return _("No mistake so far: there is a solution.")
