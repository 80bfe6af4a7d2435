"""Steps as SVG, and a whole solution path as one HTML page."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from math import atan2, cos, degrees, dist, sin

from knobel.messages import _, current_language, printable
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import axis_labels
from knobel.sudoku.logic.explaining import Explanation
from knobel.sudoku.logic.step import Link, Node, Step
from knobel.sudoku.position import Candidate, Position, bits, values_in

Point = tuple[float, float]

_CELL = 60
_MARGIN = 26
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
    return _Drawing(puzzle, position).svg(steps)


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


class _Drawing:
    def __init__(self, puzzle: Grid, position: Position) -> None:
        self._puzzle, self._position = puzzle, position
        # Each symbol has a fixed slot in a cell, laid out like a box.
        self._slots = sorted(puzzle.box)
        self._radius = _CELL / self._slots[1] / 2 - 0.5

    def svg(self, steps: Sequence[Step]) -> str:
        side = self._puzzle.size * _CELL + 2 * _MARGIN
        shown = steps if len(steps) == 1 else []
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{side}" height="{side}"'
            f' viewBox="{-_MARGIN} {-_MARGIN} {side} {side}" text-anchor="middle"'
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
            f"<title>{escape(shown[0].name if shown else _('The board'))}</title>",
            f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{side}" height="{side}" fill="#fff"/>',
            *(part for step in shown for part in self._tints(step)),
            *self._rules(),
            *(part for step in shown for part in self._evidence(step)),
            *(part for step in steps for part in self._results(step)),
            *self._symbols(),
            "</svg>",
        ]
        return "".join(parts)

    def _corner(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self._puzzle.size)
        return column * _CELL, row * _CELL

    def _slot(self, candidate: Candidate) -> Point:
        (x, y), (rows, columns) = self._corner(candidate[0]), self._slots
        row, column = divmod(candidate[1] - 1, columns)
        return round(x + (column + 0.5) * _CELL / columns, 1), round(
            y + (row + 0.5) * _CELL / rows, 1
        )

    def _tints(self, step: Step) -> Iterator[str]:
        in_units = {cell for unit in step.evidence.units for cell in self._puzzle.shape.units[unit]}
        for cells, colour in (
            (sorted(in_units), "#eef3f8"),
            (bits(step.evidence.cells), "#fff6d6"),
        ):
            path = "".join(
                "M{} {}h{c}v{c}h-{c}z".format(*self._corner(it), c=_CELL) for it in cells
            )
            yield f'<path d="{path}" fill="{colour}"/>'

    def _rules(self) -> Iterator[str]:
        side = self._puzzle.size * _CELL
        for (rows, columns), colour, width in (
            ((1, 1), "#aab3bb", 1),
            (self._puzzle.box, "#1d2730", 3),
        ):
            lines = [f"M0 {y}H{side}" for y in range(0, side + 1, rows * _CELL)]
            lines += [f"M{x} 0V{side}" for x in range(0, side + 1, columns * _CELL)]
            yield (
                f'<path d="{"".join(lines)}" stroke="{colour}" stroke-width="{width}"'
                ' stroke-linecap="square"/>'
            )
        for index, label in enumerate(axis_labels(self._puzzle.symbols)):
            middle = index * _CELL + _CELL // 2
            for x, y in ((middle, -8), (-14, middle + 5)):
                yield f'<text x="{x}" y="{y}" font-size="15" fill="#56626d">{label}</text>'

    def _evidence(self, step: Step) -> Iterator[str]:
        if len(step.evidence.links) <= _MAX_ARROWS:
            yield from map(self._arrow, step.evidence.links)
        for nodes, style in (
            (step.evidence.extras, 'fill="#fff" stroke="#d9730d" stroke-width="2"'),
            (step.evidence.pattern, 'fill="#9fc6f5"'),
        ):
            for value, cells in nodes:
                for x, y in (self._slot((cell, value)) for cell in bits(cells)):
                    yield f'<circle cx="{x}" cy="{y}" r="{self._radius:.1f}" {style}/>'

    def _nearest(self, start: Node, end: Node) -> tuple[Point, Point]:
        points = [
            [self._slot((cell, value)) for cell in bits(cells)] for value, cells in (start, end)
        ]
        return min(
            ((one, other) for one in points[0] for other in points[1]), key=lambda it: dist(*it)
        )

    def _arrow(self, link: Link) -> str:
        """Bowed, so that it does not run over the same symbol in the cells between."""
        (x1, y1), (x2, y2) = self._nearest(link.start, link.end)
        heading, bow = atan2(y2 - y1, x2 - x1), min(22, 0.2 * dist((x1, y1), (x2, y2)))
        via_x, via_y = (x1 + x2) / 2 + bow * sin(heading), (y1 + y2) / 2 - bow * cos(heading)
        arrival = atan2(y2 - via_y, x2 - via_x)
        x2, y2 = x2 - self._radius * cos(arrival), y2 - self._radius * sin(arrival)
        dashes = "none" if link.strong else "5 4"
        return (
            f'<path d="M{x1} {y1}Q{via_x:.1f} {via_y:.1f} {x2:.1f} {y2:.1f}" fill="none"'
            f' stroke="#7a3fb0" stroke-width="1.8" stroke-dasharray="{dashes}"/>'
            f'<path d="M0 0L-8 -4V4z" fill="#7a3fb0"'
            f' transform="translate({x2:.1f} {y2:.1f}) rotate({degrees(arrival):.0f})"/>'
        )

    def _results(self, step: Step) -> Iterator[str]:
        half = round(self._radius, 1)
        for x, y in map(self._slot, step.placements):
            yield (
                f'<rect x="{x - half:.1f}" y="{y - half:.1f}" width="{2 * half}"'
                f' height="{2 * half}" fill="#8fdca4" stroke="#17753a"/>'
            )
        for x, y in map(self._slot, step.removals):
            yield (
                f'<circle cx="{x}" cy="{y}" r="{half}" fill="#ffc9c9"/>'
                f'<path d="M{x} {y}m-{half} {half}l{2 * half} -{2 * half}"'
                ' stroke="#c62f35" stroke-width="1.6"/>'
            )

    def _symbols(self) -> Iterator[str]:
        symbols, position = self._puzzle.symbols, self._position
        for cell, value in enumerate(position.values):
            if value:
                x, y = self._corner(cell)
                style = 'font-weight="bold"' if self._puzzle.values[cell] else 'fill="#1d5fa8"'
                yield (
                    f'<text x="{x + _CELL // 2}" y="{y + 42}" font-size="34" {style}>'
                    f"{escape(symbols[value - 1])}</text>"
                )
        font_size = round(self._radius * (1.7 if len(symbols[-1]) == 1 else 1.4))
        yield f'<g font-size="{font_size}" transform="translate(0 {font_size * 0.36:.1f})">'
        for cell, mask in enumerate(position.candidates):
            for value in values_in(mask):
                yield '<text x="{}" y="{}">{}</text>'.format(
                    *self._slot((cell, value)), escape(symbols[value - 1])
                )
        yield "</g>"
