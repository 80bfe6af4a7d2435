"""From the pixels of a page to its puzzles, with everything that was doubtful on the way."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import cv2
import numpy as np

from knobel.errors import KnobelError, Place
from knobel.messages import _, quoted
from knobel.sudoku.alphabets import Alphabet, alphabet_name, usual_alphabets
from knobel.sudoku.formats.drafts import Draft, GridBuilder
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import Cell, cells_name
from knobel.sudoku.search.solving import Status
from knobel.sudoku.vision.boxes import Frame
from knobel.sudoku.vision.finding import find_frames
from knobel.sudoku.vision.mesh import Array, Mesh
from knobel.sudoku.vision.recogniser import CLASSES, cell_ink, look_again, recognise
from knobel.sudoku.vision.rules import judge
from knobel.sudoku.vision.shading import grey_cells

_PICTURE_SIDE = 900
# A cell that is this unlikely to be a blank or a symbol of the alphabet shows something else.
_FOREIGN = np.log(0.03)


class Change(NamedTuple):
    """A cell in which the rules overruled the symbol that was `seen`."""

    cell: Cell
    seen: str | None


@dataclass(frozen=True, eq=False)
class Reading:
    grid: Grid
    changed: tuple[Change, ...]
    _mesh: Mesh = field(repr=False)
    _pixels: Array = field(repr=False)

    def jpeg(self) -> bytes:
        """The grid alone, straightened and upright, with all cells the same size."""
        flat = self._mesh.straighten(self._pixels, _PICTURE_SIDE // self.grid.size)
        return cv2.imencode(".jpg", cv2.cvtColor(flat, cv2.COLOR_RGB2BGR))[1].tobytes()


class PageReader:
    """Reads the pages of one file. `symbols` is the alphabet that the user has named."""

    def __init__(self, builder: GridBuilder, symbols: Alphabet | None) -> None:
        if unknown := [symbol for symbol in symbols or () if symbol not in CLASSES]:
            cause = _("{text} cannot be read from a picture. Only 0-36 and A-Z can.")
            raise KnobelError(cause.format(text=quoted(unknown[0])))
        self._builder = builder
        self._symbols = symbols

    def read(self, pixels: Array, place: Place) -> Iterator[Reading | KnobelError]:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        # Lines are light in a dark theme, and between tiles.
        for lines in (grey, 255 - grey):
            frames, found = find_frames(lines), False
            for number, frame in enumerate(frames, 1):
                where = place._replace(entry=number) if len(frames) > 1 else place
                entry = self._read_frame(frame, pixels, grey, where)
                # Small print beside a puzzle, such as yesterday's solution, may be too blurred.
                is_small_print = found and frame.mesh.pitch < 0.6 * frames[0].mesh.pitch
                if entry and not (is_small_print and isinstance(entry, KnobelError)):
                    found = True
                    yield entry
            if found:
                return

    def _read_frame(
        self, frame: Frame, pixels: Array, grey: Array, place: Place
    ) -> Reading | KnobelError | None:
        """None for what is no puzzle: an empty grid, a table, a crossword."""
        frame, scores = _upright(frame, grey)
        size = frame.mesh.rows
        alphabet = self._symbols or _likeliest_alphabet(scores, size)
        likelihoods = _within(alphabet, scores)
        is_foreign = np.logaddexp.reduce(likelihoods, axis=1) < _FOREIGN
        filled = np.count_nonzero(scores.argmax(axis=1))
        if filled < (3 if frame.shape else size):
            return None
        cells = [("", *alphabet)[value] for value in likelihoods.argmax(axis=1)]
        box_rows = frame.shape.box_rows if frame.shape else None
        grid = self._builder.build(Draft(cells, place, likely_box_rows=box_rows))
        if isinstance(grid, KnobelError):
            return grid
        clashing = {cell for pair in grid.shape.clashes(grid.values) for cell in pair}
        if is_foreign.sum() > 0.2 * filled or len(clashing) > 0.35 * filled:
            return _illegible(grid, place) if frame.shape else None

        verdict = judge(grid, _within(grid.symbols, scores))
        is_cut_off = ~frame.mesh.in_view(grey, margin=0.25).ravel()
        doubtful = verdict.doubtful.union(np.flatnonzero(is_foreign | is_cut_off).tolist())
        changed = tuple(
            Change(divmod(cell, size), cells[cell])
            for cell, value in enumerate(verdict.values)
            if value != grid.values[cell]
        )
        grid = replace(
            grid,
            values=verdict.values,
            uncertain=tuple(divmod(cell, size) for cell in sorted(doubtful)),
            answer_cells=grey_cells(frame.mesh, grey, np.frombuffer(verdict.values, np.uint8) == 0),
        )
        notes = (*grid.assumptions, *_notes(grid, changed, verdict.status))
        return Reading(replace(grid, assumptions=notes), changed, frame.mesh, pixels)


def _upright(frame: Frame, grey: Array) -> tuple[Frame, Array]:
    """The frame with its symbols upright, and the log-probabilities of their classes."""
    scores, turns = recognise(ink := cell_ink(frame.mesh, grey))
    quarters = int(((1 - np.exp(scores[:, 0])) @ turns).argmax())
    if quarters:
        frame = frame.turned(-quarters)
        scores, _turns = recognise(ink := cell_ink(frame.mesh, grey))
    return frame, look_again(ink, scores)


def _within(alphabet: Alphabet, scores: Array) -> Array:
    """The scores by value, with the blank first."""
    return scores[:, [0, *map(CLASSES.index, alphabet)]]


def _likeliest_alphabet(scores: Array, size: int) -> Alphabet:
    alphabets = usual_alphabets(size)
    # No single cell may decide, and a usual alphabet gives way only to a clearly better one.
    fits = [
        np.logaddexp.reduce(_within(alphabet, scores), axis=1).clip(-5).sum()
        for alphabet in alphabets
    ]
    return next(it for it, fit in zip(alphabets, fits, strict=True) if fit > max(fits) - 4.5)


def _illegible(grid: Grid, place: Place) -> KnobelError:
    cause = _(
        "A grid of {size}x{size} cells was found, but it does not read as a puzzle in {alphabet}. "
        "Use a sharper picture, or name its alphabet with --symbols."
    )
    return KnobelError(cause.format(size=grid.size, alphabet=alphabet_name(grid.symbols)), place)


def _notes(grid: Grid, changed: tuple[Change, ...], status: Status) -> Iterator[str]:
    for cell, seen in changed:
        note = (
            _("{cell} looks like {seen}, but is read as {symbol} so that there is a solution.")
            if grid[cell]
            else _("{cell} looks like {seen}, but is read as a blank so that there is a solution.")
        )
        yield note.format(cell=grid.cell_name(cell), seen=seen, symbol=grid[cell])
    if status == "none":
        yield _("As read from the picture, the puzzle has no solution.")
    elif status == "multiple":
        yield _("As read from the picture, the puzzle has several solutions. Is a clue missing?")
    if others := sorted(set(grid.uncertain or ()).difference(cell for cell, _seen in changed)):
        note = _("Compare these cells with the picture: {cells}.")
        yield note.format(cells=", ".join(map(grid.cell_name, others)))
    if grid.answer_cells:
        note = _("These cells are grey in the picture: {cells}.")
        yield note.format(cells=cells_name(grid.answer_cells, grid.symbols))
