"""A Hexadoku of our own that needs the kernel's chains."""

from functools import cache

import pytest

from knobel import sudoku
from knobel.sudoku.search import kernel

from helpers.support import ROOT

needs_kernel = pytest.mark.skipif(not kernel.AVAILABLE, reason="installed without the kernel")

# It is `minimal_puzzle((4, 4), 1)`, which takes a while to make.
HARD_HEXADOKU = sudoku.parse((ROOT / "tests" / "fixtures" / "hard-hexadoku.txt").read_text())


@cache
def game_before_a_long_proof():
    """A saved game whose next hint has patterns inside and folds open, and that hint's step."""
    game = sudoku.Game(HARD_HEXADOKU, auto="hidden")
    while not ((step := game.hint().step).is_folded and step.technique.endswith("plus")):
        game.apply(step)
    return game.to_json(), step
