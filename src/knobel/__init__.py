"""Knobel: a puzzle workbench for Hexadoku (`knobel.sudoku`) and Voronoi Maze (`knobel.maze`)."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from knobel.errors import KnobelError
from knobel.messages import use_language

if TYPE_CHECKING:
    from knobel import maze, sudoku

__all__ = ["KnobelError", "maze", "sudoku", "use_language"]


def __getattr__(name: str) -> ModuleType:
    # Imported on first use, so that neither puzzle pays for the other's start-up.
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
