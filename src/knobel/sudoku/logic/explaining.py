"""Explanations and ratings: always take the easiest step."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Literal

from knobel.errors import KnobelError, require
from knobel.messages import N_, _
from knobel.progress import Progress
from knobel.sudoku.grid import Grid
from knobel.sudoku.logic.catalogue import rating_of
from knobel.sudoku.logic.evidence import Evidence
from knobel.sudoku.logic.step import Situation, Step, sentence_of
from knobel.sudoku.logic.verdicts import verdict_text
from knobel.sudoku.position import Candidate, Position
from knobel.sudoku.search import kernel
from knobel.sudoku.search.solving import STATUS_BY_COUNT, Prober, Status

if TYPE_CHECKING:
    from knobel.sudoku.logic.proofs.searching import ChainSearch

Level = Literal["easy", "medium", "hard", "expert", "extreme"]

SEARCH_RATING = rating_of("search")
# Without the kernel, rating stops after so many steps above `expert`. Only those are slow, and the
# level is known.
EXTREME_STEP_BUDGET = 100
# The highest rating of each level.
LEVELS: dict[Level, float] = {
    "easy": 2.3,
    "medium": 3.4,
    "hard": 5.9,
    "expert": 7.9,
    "extreme": inf,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """With several solutions, the steps end where the solutions part."""

    puzzle: Grid
    """The puzzle that is explained."""
    status: Status
    """unique, multiple, none or timeout, as for `solve`."""
    steps: tuple[Step, ...]
    """The steps in order. Up to the first dynamic chain, each is the easiest in its position."""
    solved: bool
    """Whether the steps fill the whole grid."""

    @property
    def verdict(self) -> str:
        """How the steps end, in words."""
        return verdict_text(self.status)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """The hardest step's rating, and how often each technique was used."""

    rating: float
    """The rating of the hardest step."""
    rating_is_lower_bound: bool
    """True if rating stopped early, so that a harder step may follow."""
    level: Level
    """easy, medium, hard, expert or extreme."""
    techniques: dict[str, int]
    """How often each technique was used, by its id."""
    timed_out: bool = False
    """Whether rating stopped at the timeout."""


class Reasoner:
    """Raises TimeoutError, also on creation, once the prober's time is up."""

    def __init__(self, puzzle: Grid, prober: Prober) -> None:
        self._puzzle, self._prober = puzzle, prober
        self.solutions, self._solution, _timed_out = prober.probe(puzzle.values, 2)

    def hint(self, position: Position, struck: Iterable[Candidate] = ()) -> Step | None:
        """The position must still have a solution."""
        from knobel.sudoku.logic.finders import easiest_step

        situation = self._situation(position)
        step = easiest_step(situation, self._prober.check_time)
        if step is None:
            return self._beyond_the_finders(situation, struck)
        if step.technique == "dynamic-forcing-chain":
            # The kernel knows more forms of it, and measures them as Sudoku Explainer does.
            return self._chain_search.dynamic_chain(situation) or step
        return step

    def path(self) -> Iterator[Step]:
        position = Position.of(self._puzzle.shape, self._puzzle.values)
        hardest = 0.0
        while self.solutions and 0 in position.values and (step := self.hint(position)):
            yield step
            step.apply(position)
            hardest = max(hardest, step.rating)
            if step.outline and self.solutions == 1:
                yield from self._hard_path(position, hardest)

    @property
    def lower_bound(self) -> float:
        """What the search for chains has shown about the rating, even if it was cut short."""
        return self._chain_search.lower_bound

    def _situation(self, position: Position) -> Situation:
        return Situation(self._puzzle, position, unique=self.solutions == 1)

    @cached_property
    def _chain_search(self) -> "ChainSearch":
        from knobel.sudoku.logic.proofs.searching import ChainSearch

        return ChainSearch(self._solution or b"", self._prober.check_time)

    def _beyond_the_finders(self, situation: Situation, struck: Iterable[Candidate]) -> Step | None:
        """Where several solutions part, no chain exists, and looking for one would take long."""
        searched = self._search(situation, struck)
        return searched and (self._chain_search.dynamic_chain(situation) or searched)

    def _hard_path(self, position: Position, hardest: float) -> Iterator[Step]:
        from knobel.sudoku.logic.proofs.hard_paths import HardPath

        path = HardPath(self._chain_search, hardest, self._prober.check_time)
        while 0 in position.values:
            situation = self._situation(position)
            if not (step := path.next_step(situation) or self._search(situation, ())):
                return
            yield step
            step.apply(position)

    def _search(self, situation: Situation, struck: Iterable[Candidate]) -> Step | None:
        """The cell with the fewest candidates among those that are the same in every solution."""
        position, excluded = situation.position, list(struck)
        solution = self._prober.probe(position.values, 1, excluded=excluded).first or b""
        settled = [cell for cell, mask in enumerate(position.candidates) if mask]
        settled.sort(key=lambda cell: position.candidates[cell].bit_count())
        while settled and not situation.unique:
            avoided = [*excluded, (settled[0], solution[settled[0]])]
            if (other := self._prober.probe(position.values, 1, excluded=avoided).first) is None:
                break
            settled = [cell for cell in settled if other[cell] == solution[cell]]
        if not settled:
            return None
        message = N_(
            "None of Knobel's techniques helps here. This step comes from trying all "
            "possibilities: no solution has another symbol in {cell}."
        )
        reasons = [sentence_of(message, cell=settled[0])]
        if not kernel.AVAILABLE:
            message = N_(
                "Knobel was installed without its C++ kernel, which finds the hardest chains."
            )
            reasons.append(sentence_of(message))
        cell = settled[0]
        return situation.step(
            "search",
            Evidence(),
            *reasons,
            place=[(cell, solution[cell])],
        )


def explain(
    grid: Grid, *, timeout: float | None = None, progress: Progress | None = None
) -> Explanation:
    """Every step from the clues to the solution. `progress` may raise to cancel."""
    require(grid, Grid)
    steps: list[Step] = []
    status: Status = "timeout"
    with suppress(TimeoutError):
        reasoner = Reasoner(grid, Prober(grid, timeout=timeout, progress=progress))
        steps.extend(reasoner.path())
        status = STATUS_BY_COUNT[reasoner.solutions]
    return Explanation(puzzle=grid, status=status, steps=tuple(steps), solved=status == "unique")


def rate(grid: Grid, *, timeout: float | None = None, progress: Progress | None = None) -> Rating:
    """Rate a puzzle that has exactly one solution; any other is refused."""
    require(grid, Grid)
    techniques: Counter[str] = Counter()
    hardest, extreme_steps, gave_up, timed_out = 1.0, 0, False, False
    reasoner = None
    try:
        reasoner = Reasoner(grid, Prober(grid, timeout=timeout, progress=progress))
        if reasoner.solutions != 1:
            cause = _("Only a puzzle with exactly one solution has a rating.")
            raise KnobelError(cause, grid.origin, option="check")
        for step in reasoner.path():
            techniques[step.technique] += 1
            hardest = max(hardest, step.rating)
            extreme_steps += level_of(step.rating) == "extreme" and not kernel.AVAILABLE
            if gave_up := step.technique == "search" or extreme_steps > EXTREME_STEP_BUDGET:
                break
    except TimeoutError:
        timed_out = True
    if reasoner and (gave_up or timed_out):
        hardest = max(hardest, reasoner.lower_bound)
    return Rating(
        rating=hardest,
        rating_is_lower_bound=gave_up or timed_out,
        level=level_of(hardest),
        techniques=dict(techniques),
        timed_out=timed_out,
    )


def level_of(rating: float) -> Level:
    return next(level for level, highest in LEVELS.items() if rating <= highest)
