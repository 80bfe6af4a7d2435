"""Puzzles that repeat others, even with their symbols renamed and their lines reordered."""
