"""What to ask the defuser about a dictation that gives no layout."""

from collections.abc import Sequence

from knobel.errors import KnobelError
from knobel.maze.geometry.rings import BOTTOM, LEFT, RIGHT, SIDE_WORDS, TOP, Edge
from knobel.messages import _

# Two cells' names, or a cell's name and "bottom", "right", "top" or "left".
Contact = tuple[str, str]


class DictationError(KnobelError):
    """`questions` are contacts to ask the defuser about; `conflicts` cannot all hold."""

    questions: tuple[Contact, ...] = ()
    conflicts: tuple[Contact, ...] = ()


def named_contacts(pairs: list[Edge], names: Sequence[str]) -> tuple[Contact, ...]:
    return tuple((names[cell], SIDE_WORDS.get(other) or names[other]) for cell, other in pairs)


def contact_text(pair: Edge, names: Sequence[str]) -> str:
    cell, other = pair
    return f"{names[cell]}-{side_word(other) if other < 0 else names[other]}"


def side_word(side: int) -> str:
    return {BOTTOM: _("bottom"), RIGHT: _("right"), TOP: _("top"), LEFT: _("left")}[side]


def side_in_a_sentence(side: int) -> str:
    return {BOTTOM: _("the bottom"), RIGHT: _("the right"), TOP: _("the top"), LEFT: _("the left")}[
        side
    ]


def question_about(pairs: list[Edge], names: Sequence[str]) -> str:
    clauses = [
        _("{cell} touch {other}").format(
            cell=names[cell], other=side_in_a_sentence(other) if other < 0 else names[other]
        )
        for cell, other in pairs
    ]
    if len(clauses) == 1:
        return _("Does {contact}?").format(contact=clauses[0])
    return _("Does {contacts}, or {last}?").format(
        contacts=", ".join(clauses[:-1]), last=clauses[-1]
    )
