"""All finders, by the lowest rating that each can give, on Sudoku Explainer's scale."""

from collections.abc import Callable, Iterable
from functools import partial

from knobel.sudoku.logic.step import Situation, Step
from knobel.sudoku.logic.techniques import (
    almost_locked_sets,
    fish,
    forcing_chains,
    singles,
    subsets,
    uniqueness,
    wings,
)
from knobel.sudoku.logic.techniques.chains import chains
from knobel.sudoku.logic.techniques.intersections import intersections
from knobel.sudoku.logic.techniques.turbots import turbots

Finder = Callable[[Situation], Iterable[Step]]

FINDERS: tuple[tuple[float, Finder], ...] = (
    (1.0, singles.full_houses),
    (1.2, singles.hidden_singles),
    (1.7, partial(intersections, technique="direct-pointing")),
    (1.9, partial(intersections, technique="direct-claiming")),
    (2.0, subsets.hidden_subsets),
    (2.3, singles.naked_singles),
    (2.6, partial(intersections, technique="pointing")),
    (2.8, partial(intersections, technique="claiming")),
    (3.0, subsets.naked_subsets),
    (3.2, fish.basic_fish),
    (4.0, turbots),
    (4.2, partial(wings.pivot_wings, technique="xy-wing")),
    (4.3, fish.finned_fish),
    (4.4, partial(wings.pivot_wings, technique="xyz-wing")),
    (4.5, uniqueness.unique_loops),
    (5.4, partial(chains, technique="x-chain")),
    (5.5, partial(almost_locked_sets.als_xz, wings=True)),
    (5.6, uniqueness.bugs),
    (5.7, partial(chains, technique="grouped-x-chain")),
    (6.5, partial(chains, technique="xy-chain")),
    (7.0, wings.w_wings),
    (7.0, partial(chains, technique="aic")),
    (7.5, partial(forcing_chains.dynamic_chains, technique="nishio")),
    (8.0, partial(chains, technique="grouped-aic")),
    (8.0, partial(almost_locked_sets.als_xz, wings=False)),
    (8.0, forcing_chains.multiple_chains),
    (8.5, partial(forcing_chains.dynamic_chains, technique="dynamic-forcing-chain")),
)


def easiest_step(
    situation: Situation, between_finders: Callable[[], object], *, floor: float = 0
) -> Step | None:
    """Only a step below the ceiling counts. The caller has taken all steps up to the `floor`."""
    best = None
    for lowest_rating, finder in FINDERS:
        if lowest_rating <= floor:
            continue
        if lowest_rating >= situation.ceiling:
            break
        between_finders()
        step = next(iter(finder(situation)), None)
        if step and step.rating < situation.ceiling:
            best, situation.ceiling = step, step.rating
    return best
