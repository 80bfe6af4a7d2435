"""Hexadoku, and Sudoku from 4x4 to 36x36."""

from knobel.sudoku.formats.converting import convert
from knobel.sudoku.formats.reading import parse, read
from knobel.sudoku.grid import Grid
from knobel.sudoku.play.game import Game
from knobel.sudoku.repair import CheckResult, check
from knobel.sudoku.search.solving import CountResult, SolveResult, count, solve, solve_many

__all__ = [
    "CheckResult",
    "CountResult",
    "Game",
    "Grid",
    "SolveResult",
    "check",
    "convert",
    "count",
    "parse",
    "read",
    "solve",
    "solve_many",
]
