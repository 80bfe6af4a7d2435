from .formats.converting import convert
from .formats.reading import parse, read
from .grid import Grid
from .logic.explaining import Explanation, Rating, explain, rate
from .logic.step import Step
from .play.game import Game, Hint, hint
from .printing import booklet
from .repair import CheckResult, check
from .search.solving import CountResult, SolveResult, count, solve, solve_many
from .setting.generating import generate

__all__ = [
    "CheckResult",
    "CountResult",
    "Explanation",
    "Game",
    "Grid",
    "Hint",
    "Rating",
    "SolveResult",
    "Step",
    "booklet",
    "check",
    "convert",
    "count",
    "explain",
    "generate",
    "hint",
    "parse",
    "rate",
    "read",
    "solve",
    "solve_many",
]
