"""Hexadoku, and Sudoku from 4x4 to 36x36."""

import lazy_loader

# The public names are in __init__.pyi. Each is imported on first use, for a quick start.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
