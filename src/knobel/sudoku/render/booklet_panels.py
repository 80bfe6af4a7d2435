"""A puzzle and its solution as they stand in a booklet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from knobel.graphics.booklet_options import Note, NoteHandler
from knobel.graphics.booklet_pages import CAPTION_HEIGHT, MILLIMETRE, Panel, caption
from knobel.graphics.elements import Drawing, Element, Group
from knobel.messages import _
from knobel.progress import Progress
from knobel.sudoku.alphabets import alphabet_name
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import LEVELS
from knobel.sudoku.position import Position
from knobel.sudoku.render.canvas import GridCanvas
from knobel.sudoku.search.solving import SolveResult, solve
from knobel.sudoku.variants.rules_text import rule_sentences

MAX_PUZZLE_CELL, MAX_SOLUTION_CELL = 20 * MILLIMETRE, 10 * MILLIMETRE
# In points. Below this, an office printer blurs a symbol.
_MIN_LEGIBLE_SIZE = 3.5
_LABEL_SIZE = 6.5
# Where no solution is printed, the search is only a courtesy, and must not hold up the booklet.
_SECONDS_TO_CHECK = 0.25


def puzzles_per_page(grid: Grid) -> int:
    """As many as leave room to write in the cells."""
    if not grid.shape.is_plain:
        # A page states the rules once for all its puzzles.
        return 1
    return 6 if grid.size <= 6 else 4 if grid.size <= 9 else 2 if grid.size <= 12 else 1


def kind_of(grids: Sequence[Grid]) -> str:
    return "Hexadoku" if all(grid.size == 16 for grid in grids) else "Sudoku"


def has_own_title(grid: Grid) -> bool:
    """The titles that `generate` gives only count its puzzles, and each run counts from 1."""
    return not re.fullmatch(r"((Hexadoku|Sudoku)( \d+)?)?", grid.title or "")


def headings(grids: Sequence[Grid]) -> list[str]:
    """Titles that number the puzzles stay as they are. Otherwise, the position is the number."""
    titles = [grid.title or "" for grid in grids]
    if len(set(titles)) == len(titles) and all(re.search(r"\d", title) for title in titles):
        return titles
    return [
        _("No. {number}: {title}").format(number=number, title=grid.title)
        if has_own_title(grid)
        else f"{kind_of([grid])} {number}"
        for number, grid in enumerate(grids, 1)
    ]


@dataclass(frozen=True, kw_only=True)
class Panels:
    """Where a booklet `is_mixed`, each puzzle names its symbols; otherwise the rules do."""

    is_mixed: bool
    candidates: bool
    labels: bool
    solutions: bool
    timeout: float | None
    on_note: NoteHandler
    code_of: Callable[[Grid], Drawing | None]
    on_solved: Callable[[SolveResult, str], None]
    progress: Progress

    def puzzle(self, grid: Grid, heading: str) -> Panel:
        wording = (
            _("Fill every row, every column and every box with each symbol once.")
            if self.is_mixed
            else _("Fill every row, every column and every box with each of the symbols {symbols}.")
        )
        rules = [wording.format(symbols=symbols_text(grid))]
        if not grid.shape.is_plain:
            symbols = _("The symbols are {symbols}.").format(symbols=symbols_text(grid))
            rules = [" ".join([*rule_sentences(grid.shape, grid.symbols), symbols])]
        if grid.answer_cells:
            rules.append(_("The grey cells give the answer."))
        return Panel(partial(self._draw_puzzle, grid, heading), puzzles_per_page(grid), rules)

    def solution(self, grid: Grid, heading: str) -> Panel:
        side = max(grid.shape.canvas)
        per_page = 6 if side <= 16 else 4 if side <= 20 else 2 if side <= 25 else 1
        return Panel(partial(self._draw_solution, grid, heading), per_page)

    def _draw_puzzle(self, grid: Grid, heading: str, width: float, height: float) -> Drawing:
        if not self.solutions:
            self._solve(grid, heading, _SECONDS_TO_CHECK)
        code = self.code_of(grid)
        parts = self._parts(grid, width, height - (code.height if code else 0), MAX_PUZZLE_CELL)
        marks = list(parts.symbols(grid.board))
        if self.candidates:
            marks += parts.candidates(Position.of(grid.shape, grid.board).candidates)
        if any(mark.font.size < _MIN_LEGIBLE_SIZE for mark in marks):
            text = _("The symbols or candidates of a {size}x{size} are too small to read well.")
            self.on_note(Note(text.format(size=grid.size), grid.origin))
        level = _(grid.level) if grid.level in LEVELS else grid.level
        remark = " · ".join(filter(None, [symbols_text(grid) if self.is_mixed else "", level]))
        panel = self._assembled(parts, caption(heading, remark, parts.width), marks)
        if code is None:
            return panel
        below = Group(code.shapes, (panel.width - code.width, panel.height + 1))
        return Drawing(panel.width, panel.height + code.height, [*panel.shapes, below])

    def _draw_solution(self, grid: Grid, heading: str, width: float, height: float) -> Drawing:
        result = self._solve(grid, heading, self.timeout)
        parts = self._parts(grid, width, height, MAX_SOLUTION_CELL)
        remarks = {
            "unique": " ".join(result.answer or ()),
            "multiple": _("one of several"),
            "none": _("no solution"),
            "timeout": _("perhaps one of several") if result.solution else _("not solved in time"),
        }
        is_answer = result.status == "unique"
        line = caption(heading, remarks[result.status], parts.width, is_symbols=is_answer)
        return self._assembled(parts, line, list(parts.symbols((result.solution or grid).values)))

    def _solve(self, grid: Grid, heading: str, timeout: float | None) -> SolveResult:
        result = solve(grid, timeout=timeout, progress=self.progress)
        if result.status == "timeout" and self.solutions:
            text = _("The search for this puzzle's solution ran out of time.")
            self.on_note(Note(text, grid.origin, "timeout"))
        elif result.status in ("none", "multiple"):
            text = (
                _("This puzzle has no solution. 'knobel sudoku check' looks for a typo.")
                if result.status == "none"
                else _("This puzzle has more than one solution.")
            )
            self.on_note(Note(text, grid.origin))
        self.on_solved(result, heading)
        return result

    @property
    def _label_room(self) -> float:
        return 1.8 * _LABEL_SIZE if self.labels else 0

    def _parts(self, grid: Grid, width: float, height: float, max_cell: float) -> GridCanvas:
        rows, columns = grid.shape.canvas
        tall, wide = height - CAPTION_HEIGHT - self._label_room, width - self._label_room
        return GridCanvas(grid, min(tall / rows, wide / columns, max_cell))

    def _assembled(
        self, parts: GridCanvas, heading: Sequence[Element], marks: Sequence[Element]
    ) -> Drawing:
        inset = self._label_room
        board = [*parts.background(), *marks, *parts.rules()]
        if self.labels:
            board += parts.labels(min(_LABEL_SIZE, parts.symbol_size))
        shapes = [Group(heading, (inset, 0)), Group(board, (inset, CAPTION_HEIGHT + inset))]
        return Drawing(parts.width + inset, CAPTION_HEIGHT + parts.height + inset, shapes)


def symbols_text(grid: Grid) -> str:
    return alphabet_name(grid.symbols).replace("-", "\N{EN DASH}")
