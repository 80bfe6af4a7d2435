"""The commands under `knobel sudoku`."""
