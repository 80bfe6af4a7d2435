"""Takes clues from a solution until the puzzle meets an order."""

from dataclasses import replace
from random import Random

from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import level_of, rate
from knobel.sudoku.setting.order import Order
from knobel.sudoku.setting.quarry import Path, Quarry
from knobel.sudoku.setting.singles import BOX, HIDDEN
from knobel.sudoku.setting.symmetry import symmetric_groups


def dig(quarry: Quarry, order: Order, rng: Random) -> Grid | None:
    groups = list(symmetric_groups(order.shape.size, order.symmetry))
    rng.shuffle(groups)
    groups = quarry.singles.needed(groups, HIDDEN)
    clues = sum(groups)
    if not order.level and not order.technique:
        for group in groups:
            if quarry.is_spare(group, clues):
                clues ^= group
        return quarry.puzzle(clues)
    path = quarry.path(clues, order.ceiling, order.technique)
    too_hard = []
    for group in groups:
        if not order.minimal and _fits(path, order):
            break
        if quarry.is_spare(group, clues):
            trial = quarry.path(clues ^ group, order.ceiling, order.technique)
            if trial.open_cells and level_of(trial.rating) != "extreme":
                too_hard.append(group)
            else:
                clues, path = clues ^ group, trial
    if not _fits(path, order) or (
        order.minimal and any(quarry.is_spare(g, clues) for g in too_hard)
    ):
        return None
    puzzle = quarry.puzzle(clues)
    rating = None if path.open_cells else path.rating
    if quarry.singles.filled(clues, (BOX,)) == quarry.singles.everything:
        rating = rate(puzzle).rating
    return replace(puzzle, level=level_of(path.rating), rating=rating)


def _fits(path: Path, order: Order) -> bool:
    return order.level in (None, level_of(path.rating)) and order.technique in (
        None,
        *path.techniques,
    )
