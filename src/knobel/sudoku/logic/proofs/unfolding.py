"""Steps with their sub-steps opened, as far as is asked for or as far as can be read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.sudoku.logic.step import Step

# The hardest Hexadokus have a hundred thousand sub-steps, which no page can hold.
MAX_SUBSTEPS = 5000


@dataclass(slots=True)
class StepTree:
    """`number` is like 12.3.1. A step that is left folded has no `children`."""

    step: Step
    number: str
    children: tuple["StepTree", ...] = ()

    @property
    def is_closed(self) -> bool:
        return self.step.is_folded and not self.children

    def with_descendants(self) -> Iterator["StepTree"]:
        yield self
        for child in self.children:
            yield from child.with_descendants()

    def opened(self) -> tuple["StepTree", ...]:
        return tuple(
            StepTree(step, f"{self.number}.{number}".lstrip("."))
            for number, step in enumerate(self.step.substeps, 1)
        )


def unfolded_path(steps: Iterable[Step], depth: int | None = None) -> list[StepTree]:
    """Without a depth, whole levels are opened for as long as `MAX_SUBSTEPS` allows."""
    trees = [StepTree(step, str(number)) for number, step in enumerate(steps, 1)]
    _unfold(trees, depth)
    return trees


def unfolded_hint(step: Step, number: str = "", depth: int | None = None) -> StepTree:
    """A single step, or its sub-step with this number, such as 2.1."""
    tree = StepTree(step, "")
    for part in number.strip().rstrip(".").split(".") if number.strip() else ():
        found = [it for it in tree.opened() if it.number.rpartition(".")[2] == part]
        if not found:
            raise KnobelError(_("This step has no sub-step {text}.").format(text=quoted(number)))
        (tree,) = found
    _unfold([tree], depth)
    return tree


def _unfold(level: list[StepTree], depth: int | None) -> None:
    total = 0
    for _level_number in count() if depth is None else range(depth):
        opened = []
        for tree in level:
            opened.append(tree.opened())
            total += len(opened[-1])
            if depth is None and total > MAX_SUBSTEPS:
                return
        for tree, children in zip(level, opened, strict=True):
            tree.children = children
        if not (level := [child for children in opened for child in children]):
            return
