"""Voronoi Maze, the module for Keep Talking and Nobody Explodes."""

from knobel.maze.decoder import Decoded, Step, decode
from knobel.maze.drawing import draw
from knobel.maze.formats.reading import parse, read
from knobel.maze.game import Game
from knobel.maze.generating import generate
from knobel.maze.layout import Layout
from knobel.maze.printing import booklet
from knobel.maze.puzzle import Puzzle
from knobel.maze.questions import DictationError
from knobel.maze.solving import Solution, solve
from knobel.maze.trainer import Trainer
from knobel.maze.walls import Maze

__all__ = [
    "Decoded",
    "DictationError",
    "Game",
    "Layout",
    "Maze",
    "Puzzle",
    "Solution",
    "Step",
    "Trainer",
    "booklet",
    "decode",
    "draw",
    "generate",
    "parse",
    "read",
    "solve",
]
