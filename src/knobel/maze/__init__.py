"""Voronoi Maze, the module for Keep Talking and Nobody Explodes."""

from knobel.maze.decoder import Decoded, Step, decode
from knobel.maze.formats.reading import parse, read
from knobel.maze.generator.generating import generate
from knobel.maze.geometry.contact_questions import DictationError
from knobel.maze.guide.interview import Guide
from knobel.maze.layout import Layout
from knobel.maze.merging import merge
from knobel.maze.play.game import Game
from knobel.maze.play.trainer import Trainer
from knobel.maze.puzzle import Puzzle
from knobel.maze.render.card import protocol_card
from knobel.maze.render.printing import booklet
from knobel.maze.render.views import draw
from knobel.maze.solving import Solution, solve
from knobel.maze.walls import Maze

__all__ = [
    "Decoded",
    "DictationError",
    "Game",
    "Guide",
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
    "merge",
    "parse",
    "protocol_card",
    "read",
    "solve",
]
