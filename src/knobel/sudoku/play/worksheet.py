"""The old name of `SelectionGame`."""

from knobel.sudoku.play.selection_game import SelectionGame

Worksheet = SelectionGame
