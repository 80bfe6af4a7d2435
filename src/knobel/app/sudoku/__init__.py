"""The routes under /api/sudoku. Cells are numbers, by rows from 0, and symbols are values."""
