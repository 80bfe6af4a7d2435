"""Steps as SVG, and a whole solution path as one HTML page."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import count, groupby

from knobel.graphics.elements import (
    WHITE,
    Box,
    Curve,
    Disc,
    Drawing,
    Element,
    Font,
    Group,
    Point,
    Polyline,
    Stroke,
    Text,
)
from knobel.graphics.svg import svg_of
from knobel.messages import _, current_language, printable
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.explaining import Explanation
from knobel.sudoku.logic.proofs.unfolding import StepTree, unfolded_path
from knobel.sudoku.logic.step import Step
from knobel.sudoku.position import Position
from knobel.sudoku.render.canvas import GridCanvas
from knobel.sudoku.render.hint_picture import (
    Arrow,
    HintPicture,
    LegendEntry,
    MarkStyle,
    hint_picture,
)

_CELL = 60
_MARGIN = 26
_LINK = "#7a3fb0"
_SINGLES = ("full-house", "hidden-single", "naked-single")
_TINTS = {
    "region": "#e2ecf7",
    "other-region": "#f6f1e2",
    "first-set": "#dbe9fb",
    "second-set": "#d5f3ee",
}
_LEGEND_LINE, _LEGEND_WIDTH = 26, 592
_LEGEND_FONT = Font(16, anchor="start")
_PAGE_STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; color: #1d2730; background: #fff;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
section { border-top: 1px solid #ccd3d9; padding: 1rem 0; break-inside: avoid }
svg { max-width: 100%; height: auto }
small { color: #56626d }
details { border-left: 3px solid #d9c6ee; margin: .3rem 0; padding-left: .7rem }
summary { cursor: pointer }
details[open] > summary { font-weight: bold }
.substep { position: relative; width: fit-content }
.substep::after { content: ""; position: absolute; inset: 0; background: 0 0 / 100% no-repeat;
                  print-color-adjust: exact }
"""


def draw_steps(puzzle: Grid, position: Position, steps: Sequence[Step]) -> str:
    """The position before the steps, with their evidence and their results marked."""
    canvas = GridCanvas(puzzle, _CELL)
    return _picture(canvas, steps, _frame(canvas), _contents(canvas, position))


def walk_through(explanations: Iterable[Explanation], *, depth: int | None = None) -> Iterator[str]:
    """The parts of a self-contained page. A run of singles shares one picture."""
    title = escape(_("Solution path"))
    yield (
        f'<!DOCTYPE html>\n<html lang="{current_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_PAGE_STYLE}</style>"
    )
    board_classes = (f"board-{number}" for number in count())
    for explanation in explanations:
        puzzle = explanation.puzzle
        yield f"<h1>{escape(printable(puzzle.title or '')) or title}</h1>"
        position = Position.of(puzzle.shape, puzzle.values)
        path = unfolded_path(explanation.steps, depth)
        for are_singles, run in groupby(path, lambda tree: tree.step.technique in _SINGLES):
            for trees in [list(run)] if are_singles else [[tree] for tree in run]:
                yield from _section(position, trees, next(board_classes))
                for tree in trees:
                    tree.step.apply(position)
        ending = f"<h2>{escape(explanation.verdict)}</h2>{draw_steps(puzzle, position, [])}"
        yield f"<section>{ending}</section>"
    yield "</html>"


def _section(position: Position, trees: Sequence[StepTree], board_class: str) -> Iterator[str]:
    first, steps = trees[0], [tree.step for tree in trees]
    items = "".join(
        f"<li><b>{escape(step.name)}</b> <small>{step.rating}</small> {escape(step.text)}</li>"
        for step in steps
    )
    picture = draw_steps(first.step.puzzle, position, steps)
    yield f'<section><ol start="{first.number}">{items}</ol>{picture}'
    canvas = GridCanvas(first.step.puzzle, _CELL)
    if first.children:
        yield _board_style(canvas, position, board_class)
    yield from _substeps(first, canvas, board_class)
    yield "</section>"


def _board_style(canvas: GridCanvas, position: Position, board_class: str) -> str:
    """All sub-steps show one position, so it is drawn once and laid over each one's marks.

    With SVG's `use`, a browser would copy the board for each of them, even while they are folded.
    """
    width, height = canvas.width + 2 * _MARGIN, canvas.height + 2 * _MARGIN
    board = Group([*_frame(canvas), *_contents(canvas, position)], (_MARGIN, _MARGIN))
    drawn = svg_of(Drawing(max(width, _LEGEND_WIDTH), height, [board]), background="none")
    address = f"data:image/svg+xml;base64,{b64encode(drawn.encode()).decode()}"
    return f"<style>.{board_class}::after {{ background-image: url({address}) }}</style>"


def _substeps(tree: StepTree, canvas: GridCanvas, board_class: str) -> Iterator[str]:
    if tree.is_closed:
        yield f"<p><small>{escape(_('The sub-steps are left out of this page.'))}</small></p>"
    for child in tree.children:
        step = child.step
        picture = _picture(canvas, [step], (), ())
        yield (
            f"<details><summary>{child.number} {escape(step.name)}</summary>"
            f'<p>{escape(step.text)}</p><div class="substep {board_class}">{picture}</div>'
        )
        yield from _substeps(child, canvas, board_class)
        yield "</details>"


def _frame(canvas: GridCanvas) -> list[Element]:
    return [*canvas.rules(), *canvas.labels(14)]


def _contents(canvas: GridCanvas, position: Position) -> list[Element]:
    return [*canvas.symbols(position.values), *canvas.candidates(position.candidates)]


def _picture(
    canvas: GridCanvas, steps: Sequence[Step], below: Iterable[Element], above: Iterable[Element]
) -> str:
    """The steps' marks lie between the other elements."""
    pictures = list(map(hint_picture, steps))
    legend = list(dict.fromkeys(entry for picture in pictures for entry in picture.legend))
    tints = pictures[0].tints if len(pictures) == 1 else ()
    board = [
        *canvas.background(),
        *(canvas.shading(tint.cells, _TINTS[tint.style]) for tint in tints),
        *below,
        *(element for picture in pictures for element in _arrows_and_marks(picture)),
        *above,
        *(
            Group(list(_legend_line(entry)), (12, canvas.height + line * _LEGEND_LINE))
            for line, entry in enumerate(legend, 1)
        ),
    ]
    width = max(canvas.width + 2 * _MARGIN, _LEGEND_WIDTH if legend else 0)
    height = canvas.height + 2 * _MARGIN + len(legend) * _LEGEND_LINE
    return svg_of(
        Drawing(width, height, [Group(board, (_MARGIN, _MARGIN))]),
        background=WHITE,
        title=steps[0].name if len(steps) == 1 else _("The board"),
    )


def _arrows_and_marks(picture: HintPicture) -> Iterator[Element]:
    for arrow in picture.arrows:
        yield from _arrow(arrow, _CELL)
    for mark in picture.marks:
        yield from _mark(mark.style, _scaled(mark.centre, _CELL), picture.radius * _CELL)


def _legend_line(entry: LegendEntry) -> Iterator[Element]:
    if entry.style in ("strong", "weak"):
        yield from _arrow(Arrow(entry.style, (-12, 0), (0, 0), (14, 0), 0), 1)
    else:
        yield from _mark(entry.style, (0, 0), 9)
    yield Text((22, 0), entry.text, _LEGEND_FONT)


def _scaled(point: Point, scale: float) -> Point:
    return point[0] * scale, point[1] * scale


def _arrow(arrow: Arrow, scale: float) -> Iterator[Element]:
    start, via, tip = (_scaled(point, scale) for point in (arrow.start, arrow.via, arrow.tip))
    yield Curve(start, via, tip, Stroke(_LINK, 1.8, (4, 5) if arrow.style == "weak" else ()))
    yield Group([Polyline([[(0, 0), (-8, -4), (-8, 4)]], fill=_LINK)], tip, angle=arrow.angle)


def _mark(style: MarkStyle, centre: Point, radius: float) -> list[Element]:
    """Each style has its own shape as well as its own colour."""
    x, y = centre
    corner, reach = (x - radius, y - radius), 1.3 * radius
    diamond = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
    slash = [(x - radius, y + radius), (x + radius, y - radius)]
    elements: dict[MarkStyle, list[Element]] = {
        "pattern": [Disc(centre, radius, fill="#9fc6f5")],
        "second": [Polyline([diamond], fill="#62d3c2")],
        "extras": [Disc(centre, radius, Stroke("#d9730d", 2), WHITE)],
        "assumed": [Box(corner, 2 * radius, 2 * radius, Stroke(_LINK, 2.4), "#f0e3fc", radius / 2)],
        "removes": [
            Disc(centre, radius, fill="#ffc9c9"),
            Polyline([slash], Stroke("#c62f35", 1.6)),
        ],
        "places": [Box(corner, 2 * radius, 2 * radius, Stroke("#17753a", 1), "#8fdca4")],
    }
    return elements[style]
