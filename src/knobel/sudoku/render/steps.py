"""Steps as SVG, and a whole solution path as one HTML page."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, product
from math import atan2, cos, degrees, dist, sin

from knobel.graphics.elements import (
    WHITE,
    Box,
    Curve,
    Disc,
    Drawing,
    Element,
    Group,
    Point,
    Polyline,
    Stroke,
)
from knobel.graphics.svg import svg_of
from knobel.messages import _, current_language, printable
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import Explanation
from knobel.sudoku.logic.step import ChainNode, Link, Step
from knobel.sudoku.position import Position, bits
from knobel.sudoku.render.canvas import GridCanvas

_CELL = 60
_MARGIN = 26
_LINK = "#7a3fb0"
_SINGLES = ("full-house", "hidden-single", "naked-single")
# Past this, arrows hide more than they show.
_MAX_ARROWS = 40
_PAGE_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #1d2730; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid #ccd3d9; padding: 1rem 0; break-inside: avoid }
svg { max-width: 100%; height: auto }
small { color: #56626d }
"""


def draw_steps(puzzle: Grid, position: Position, steps: Sequence[Step]) -> str:
    """The position before the steps, with their evidence and their results marked."""
    parts = GridCanvas(puzzle, _CELL)
    explained = steps if len(steps) == 1 else []
    board = [
        *(shape for step in explained for shape in _tints(puzzle, parts, step)),
        *parts.rules(),
        *parts.labels(14),
        *(shape for step in explained for shape in _evidence(parts, step)),
        *(shape for step in steps for shape in _results(parts, step)),
        *parts.symbols(position.values),
        *parts.candidates(position.candidates),
    ]
    side = parts.side + 2 * _MARGIN
    return svg_of(
        Drawing(side, side, [Group(board, (_MARGIN, _MARGIN))]),
        background=WHITE,
        title=explained[0].name if explained else _("The board"),
    )


def walk_through(explanations: Iterable[Explanation]) -> Iterator[str]:
    """The parts of a self-contained page. A run of singles shares one picture."""
    title = escape(_("Solution path"))
    yield (
        f'<!DOCTYPE html>\n<html lang="{current_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_PAGE_STYLE}</style>"
    )
    legend = _(
        "A green square is placed, and a red slash is removed. Blue discs form the pattern, and "
        "orange rings are its fins or what a chain makes false. Solid arrows say 'if not here, "
        "then there'; dashed ones say 'if here, then not there'."
    )
    for explanation in explanations:
        puzzle = explanation.puzzle
        yield f"<h1>{escape(printable(puzzle.title or '')) or title}</h1><p>{escape(legend)}</p>"
        position, number = Position.of(puzzle.shape, puzzle.values), 1
        for are_singles, run in groupby(explanation.steps, lambda step: step.technique in _SINGLES):
            for steps in [list(run)] if are_singles else [[step] for step in run]:
                items = "".join(
                    f"<li><b>{escape(step.name)}</b> <small>{step.rating}</small>"
                    f" {escape(step.text)}</li>"
                    for step in steps
                )
                picture = draw_steps(puzzle, position, steps)
                yield f'<section><ol start="{number}">{items}</ol>{picture}</section>'
                for step in steps:
                    step.apply(position)
                number += len(steps)
        ending = f"<h2>{escape(explanation.verdict)}</h2>{draw_steps(puzzle, position, [])}"
        yield f"<section>{ending}</section>"
    yield "</html>"


def _tints(puzzle: Grid, parts: GridCanvas, step: Step) -> Iterator[Element]:
    in_units = {cell for unit in step.evidence.units for cell in puzzle.shape.units[unit]}
    yield parts.shading(sorted(in_units), "#eef3f8")
    yield parts.shading(bits(step.evidence.cells), "#fff6d6")


def _evidence(parts: GridCanvas, step: Step) -> Iterator[Element]:
    if len(step.evidence.links) <= _MAX_ARROWS:
        for link in step.evidence.links:
            yield from _arrow(parts, link)
    for nodes, stroke, fill in (
        (step.evidence.extras, Stroke("#d9730d", 2), WHITE),
        (step.evidence.pattern, None, "#9fc6f5"),
    ):
        for node in nodes:
            for centre in _slots(parts, node):
                yield Disc(centre, parts.slot_side / 2, stroke, fill)


def _slots(parts: GridCanvas, node: ChainNode) -> list[Point]:
    value, cells = node
    return [parts.slot((cell, value)) for cell in bits(cells)]


def _arrow(parts: GridCanvas, link: Link) -> Iterator[Element]:
    """Bowed, so that it does not run over the same symbol in the cells between."""
    pairs = product(_slots(parts, link.start), _slots(parts, link.end))
    (x1, y1), (x2, y2) = min(pairs, key=lambda ends: dist(*ends))
    heading, bow = atan2(y2 - y1, x2 - x1), min(22, 0.2 * dist((x1, y1), (x2, y2)))
    via_x, via_y = (x1 + x2) / 2 + bow * sin(heading), (y1 + y2) / 2 - bow * cos(heading)
    arrival, radius = atan2(y2 - via_y, x2 - via_x), parts.slot_side / 2
    tip = x2 - radius * cos(arrival), y2 - radius * sin(arrival)
    yield Curve((x1, y1), (via_x, via_y), tip, Stroke(_LINK, 1.8, () if link.strong else (4, 5)))
    yield Group([Polyline([[(0, 0), (-8, -4), (-8, 4)]], fill=_LINK)], tip, angle=degrees(arrival))


def _results(parts: GridCanvas, step: Step) -> Iterator[Element]:
    half = parts.slot_side / 2
    for x, y in map(parts.slot, step.placements):
        yield Box((x - half, y - half), 2 * half, 2 * half, Stroke("#17753a", 1), "#8fdca4")
    for x, y in map(parts.slot, step.removals):
        yield Disc((x, y), half, fill="#ffc9c9")
        yield Polyline([[(x - half, y + half), (x + half, y - half)]], Stroke("#c62f35", 1.6))
