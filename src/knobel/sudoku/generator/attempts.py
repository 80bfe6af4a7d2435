"""One puzzle, from as many solutions as it takes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from knobel.errors import KnobelError
from knobel.messages import _
from knobel.progress import Progress
from knobel.sudoku.generator import grey_cells
from knobel.sudoku.generator.clue_counts import with_clue_count
from knobel.sudoku.generator.clue_removal import ClueRemover
from knobel.sudoku.generator.clue_tests import ClueTester, Draft
from knobel.sudoku.generator.clue_values import ValueSearch
from knobel.sudoku.generator.full_grids import random_solution
from knobel.sudoku.generator.grey_cells import LATE, Placement
from knobel.sudoku.generator.options import GeneratorOptions
from knobel.sudoku.generator.rearranging import best_arrangement
from knobel.sudoku.grid import Grid
from knobel.sudoku.search.solving import Prober

# Trying a solution costs about the square of its cells.
_EFFORT = 20_000_000
_MAX_SOLUTIONS = 10_000
# How many cells the puzzles that are tried for their grey cells may have in all.
_CELLS_TO_TRY_FOR_GREY_CELLS = 12_000
_MAX_TRIES_FOR_GIVEN_CELLS = 30
# Puzzles from one search for values are so alike that a fresh start is the better chance.
_DRAFTS_PER_SOLUTION = 3
# A step is one search, one look for a technique or one change of clues.
# A change takes several times as long as the others.
_MAX_STEPS, _MAX_STEPS_FOR_A_DESIGN = 150_000, 20_000


class _OutOfStepsError(Exception):
    pass


class _CountingProber(Prober):
    """Gives up by count and not by the clock, so that a seed always has the same outcome.

    Whoever names a timeout is willing to wait that long, and gets no limit on the steps.
    """

    def __init__(
        self, blank: Grid, steps: int, *, timeout: float | None, progress: Progress | None
    ) -> None:
        super().__init__(blank, timeout=timeout, progress=progress)
        self._steps_left = steps if timeout is None else inf

    def check_time(self) -> None:
        super().check_time()
        self._steps_left -= 1
        if self._steps_left < 0:
            raise _OutOfStepsError


class Made(NamedTuple):
    """`notes` say where the puzzle falls short of the order."""

    puzzle: Grid
    solution: Grid
    notes: tuple[str, ...] = ()


def make(
    order: GeneratorOptions,
    seed: int,
    timeout: float | None,
    number: int,
    progress: Progress | None,
) -> Made:
    """Each order and number has its own random stream, whenever and wherever it is made."""
    rng, size = Random(f"{seed}/{number}{order.key}"), order.shape.size
    blank = Grid(order.shape, order.symbols, bytes(size * size))
    steps = _MAX_STEPS_FOR_A_DESIGN if order.mask or order.clues else _MAX_STEPS
    prober = _CountingProber(blank, steps, timeout=timeout, progress=progress)
    drafts = _drafts(order, blank, prober, rng)
    made = None
    with suppress(_OutOfStepsError):
        if order.answer_length:
            made = _with_grey_cells(drafts, order, rng)
        elif draft := next(drafts, None):
            made = Made(draft.puzzle, draft.tester.solution)
    if made is None:
        raise KnobelError(_why_none(order))
    title = f"{'Hexadoku' if size == 16 else 'Sudoku'} {number}"
    return made._replace(puzzle=replace(made.puzzle, title=title, seed=seed))


def _drafts(order: GeneratorOptions, blank: Grid, prober: Prober, rng: Random) -> Iterator[Draft]:
    for _solution_number in range(min(_MAX_SOLUTIONS, _EFFORT // blank.size**4)):
        prober.check_time()
        if values := _solution(order, rng):
            drafts = _drafts_from(replace(blank, values=values), order, prober, rng)
            yield from islice(
                (it for it in drafts if _has_technique(it, order)), _DRAFTS_PER_SOLUTION
            )


def _solution(order: GeneratorOptions, rng: Random) -> bytes | None:
    """A random solution that holds the answer word, if the order says where that is to stand."""
    values = random_solution(order.shape, rng)
    if not order.fixed_values:
        return values

    def score(cells: list[int]) -> int:
        return -grey_cells.misfits([values[cell] for cell in cells], order.word)

    sources = best_arrangement(order.shape, "none", order.answer, score, rng)
    if score([sources[cell] for cell in order.answer]) < 0:
        return None
    return grey_cells.renamed(bytes(values[it] for it in sources), order.answer, order.word)


def _drafts_from(
    solution: Grid, order: GeneratorOptions, prober: Prober, rng: Random
) -> Iterator[Draft]:
    if order.mask:
        yield from ValueSearch(solution, order.mask, order, prober, rng).drafts()
    elif draft := ClueRemover(ClueTester(solution, prober), order, rng).draft():
        yield from (
            with_clue_count(draft, order.clues, order, prober, rng) if order.clues else [draft]
        )


def _has_technique(draft: Draft, order: GeneratorOptions) -> bool:
    """A path leaves out the easiest singles, so those are looked for here."""
    if order.technique == order.advanced_technique:
        return True
    return draft.tester.uses(draft.clues, order.technique)


def _with_grey_cells(drafts: Iterator[Draft], order: GeneratorOptions, rng: Random) -> Made | None:
    """The first puzzle whose grey cells fall late, or else the one that comes nearest."""
    best = None
    with suppress(_OutOfStepsError):
        for placement in _placements(drafts, order, rng):
            is_better = best is None or placement.lateness > best.lateness
            if is_better and _has_technique(placement.draft, order):
                best = placement
                if best.lateness >= LATE:
                    break
    if best is None:
        return None
    cells = tuple(divmod(cell, order.shape.size) for cell in best.cells)
    note = _(
        "The grey cells are not among the last to be solved: "
        "the first of them can be filled after {share}% of the blanks."
    )
    return Made(
        replace(best.draft.puzzle, answer_cells=cells),
        best.draft.tester.solution,
        () if best.lateness >= LATE else (note.format(share=int(100 * best.lateness)),),
    )


def _placements(
    drafts: Iterator[Draft], order: GeneratorOptions, rng: Random
) -> Iterator[Placement]:
    tries = _CELLS_TO_TRY_FOR_GREY_CELLS // order.shape.size**2
    if order.answer:
        for draft in islice(drafts, min(tries, _MAX_TRIES_FOR_GIVEN_CELLS)):
            yield from grey_cells.at_given_cells(draft, order, rng)
        return
    if order.answer_fits_a_row:
        for draft in islice(drafts, tries):
            yield from grey_cells.in_a_row(draft, order)
    for draft in islice(drafts, tries):
        yield from grey_cells.scattered(draft, order, rng)


def _why_none(order: GeneratorOptions) -> str:
    if order.mask:
        advice = _("Add clues where the mask is emptiest, or try another level.")
    elif order.clues:
        advice = _("Try another number of clues, or another level.")
    elif order.answer_length:
        advice = _("Try other grey cells, a shorter word, or another level.")
    else:
        advice = _("Try another size or symmetry, or ask for less.")
    cause = _("Knobel found no such puzzle. It is very rare at {size}x{size}, or does not exist.")
    return f"{cause.format(size=order.shape.size)} {advice}"
