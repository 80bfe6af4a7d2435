"""`booklet`."""

from collections.abc import Iterable, Iterator

from knobel.errors import KnobelError, require
from knobel.files.sources import ErrorHandler, good_entries
from knobel.graphics.booklet_options import Note, NoteHandler, Paper, ignore, puzzles_to_print
from knobel.maze.puzzle import Puzzle
from knobel.maze.solving import Solution, solve
from knobel.messages import _
from knobel.progress import Progress

# The table has a row for each cell, and shares its page with the layout.
MAX_SHEET_CELLS = 20


def booklet(
    puzzles: Iterable[Puzzle],
    *,
    title: str | None = None,
    per_page: int | None = None,
    paper: Paper = "a4",
    walls: bool = False,
    solutions: bool = False,
    on_error: ErrorHandler | None = None,
    on_note: NoteHandler | None = None,
    progress: Progress | None = None,
) -> bytes:
    """A PDF of practice sheets or, with `walls`, of mazes to solve with a pencil.

    A maze without a serial number always shows its walls. One that cannot be printed raises
    KnobelError, unless `on_error` is given: that is called with it, and the rest are printed.
    `on_note` is called with each warning, which has a `text` and a `place`. `progress` is called
    with the pages done; raise there to cancel.
    """
    from knobel.graphics.booklet_pages import pdf_of
    from knobel.maze.render.booklet_panels import panels_of

    on_note, progress = on_note or ignore, progress or ignore
    solved = good_entries(_solved(puzzles, walls, on_note, progress), on_error)
    panels = (
        panels_of(solution, number, walls=walls, on_note=on_note)
        for number, solution in enumerate(solved, 1)
    )
    pairs = puzzles_to_print(
        panels, paper=paper, per_page=per_page, usual=lambda it: it[0].per_page
    )
    return pdf_of(
        [front for front, _back in pairs],
        [back for _front, back in pairs if solutions],
        title="Voronoi Maze" if title is None else title,
        paper=paper,
        per_page=per_page,
        on_note=on_note,
        progress=progress,
    )


def _solved(
    puzzles: Iterable[Puzzle], walls: bool, on_note: NoteHandler, progress: Progress
) -> Iterator[Solution | KnobelError]:
    for puzzle in puzzles:
        progress(0)
        require(puzzle, Puzzle)
        try:
            if puzzle.serial and not walls and len(puzzle.layout.cells) > MAX_SHEET_CELLS:
                cause = _("A practice sheet has room for {limit} cells.")
                raise KnobelError(cause.format(limit=MAX_SHEET_CELLS), option="walls")
            solution = solve(puzzle)
        except KnobelError as error:
            yield error.at(puzzle.origin)
            continue
        for warning in solution.warnings:
            on_note(Note(warning, puzzle.origin, "remark" if solution.plausible else "key-check"))
        yield solution
