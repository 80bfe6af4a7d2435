"""Voronoi Maze, the module for Keep Talking and Nobody Explodes."""

from knobel.maze.decoder import Decoded, Step, decode
from knobel.maze.formats.reading import parse, read
from knobel.maze.layout import Layout
from knobel.maze.puzzle import Puzzle
from knobel.maze.walls import Maze

__all__ = ["Decoded", "Layout", "Maze", "Puzzle", "Step", "decode", "parse", "read"]
