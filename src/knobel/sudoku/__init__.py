"""Hexadoku, and Sudoku from 4x4 to 36x36."""

from knobel.sudoku.formats.converting import convert
from knobel.sudoku.formats.reading import parse, read
from knobel.sudoku.grid import Grid
from knobel.sudoku.search.solving import CountResult, SolveResult, count, solve, solve_many

__all__ = [
    "CountResult",
    "Grid",
    "SolveResult",
    "convert",
    "count",
    "parse",
    "read",
    "solve",
    "solve_many",
]
