"""Sudoku from pixels: find the grids, recognise their symbols, and let the rules help."""
