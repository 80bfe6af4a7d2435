"""Hexadoku, and Sudoku from 4x4 to 36x36."""

from knobel.sudoku.formats.converting import convert
from knobel.sudoku.formats.reading import parse, read
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import Explanation, Rating, explain, rate
from knobel.sudoku.logic.step import Step
from knobel.sudoku.play.game import Game, Hint, hint
from knobel.sudoku.repair import CheckResult, check
from knobel.sudoku.search.solving import CountResult, SolveResult, count, solve, solve_many

__all__ = [
    "CheckResult",
    "CountResult",
    "Explanation",
    "Game",
    "Grid",
    "Hint",
    "Rating",
    "SolveResult",
    "Step",
    "check",
    "convert",
    "count",
    "explain",
    "hint",
    "parse",
    "rate",
    "read",
    "solve",
    "solve_many",
]
