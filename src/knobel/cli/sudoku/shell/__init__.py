"""The shell of `knobel sudoku play`."""
