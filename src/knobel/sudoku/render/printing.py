"""Where `booklet` was, until the command has moved over."""

from knobel.sudoku.books.booklets import booklet

__all__ = ["booklet"]
