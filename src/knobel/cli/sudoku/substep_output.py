"""The sub-steps of long proofs, as the commands and the shell print them."""

from collections.abc import Iterator
from typing import Any

from knobel.messages import _
from knobel.sudoku.formats.records import mark_record
from knobel.sudoku.logic.proofs.unfolding import StepTree
from knobel.sudoku.position import bits

_CLOSED = "[+]"


def substeps_record(tree: StepTree) -> dict[str, Any]:
    """Nothing for a step that is told in full, and null for sub-steps that are left folded."""
    if not tree.step.is_folded:
        return {}
    return {"substeps": list(map(_substep_record, tree.children)) or None}


def _substep_record(tree: StepTree) -> dict[str, Any]:
    step = tree.step
    marks = [
        {**mark_record(step.puzzle.mark(cell, value)), "role": role}
        for role, (value, cells) in step.evidence.parts
        for cell in bits(cells)
    ]
    record = {"number": tree.number, "name": step.name, "text": step.text, "marks": marks}
    return record | substeps_record(tree)


def substep_lines(tree: StepTree, indent: int) -> Iterator[str]:
    for child in tree.children:
        yield " " * indent + substep_line(child)
        yield from substep_lines(child, indent + 2)


def substep_line(tree: StepTree) -> str:
    return f"{tree.number} {tree.step.name}. {tree.step.text}{closed_sign(tree)}"


def closed_sign(tree: StepTree) -> str:
    return f" {_CLOSED}" if tree.is_closed else ""


def left_folded_note() -> str:
    return _(
        "This path has too many sub-steps to show them all, so the deepest stay folded. "
        "--depth opens more of them."
    )
