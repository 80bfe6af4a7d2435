"""Puzzles on paper: quick booklets, and whole books from a description."""
