"""HoDoKu's regression cases, and which finder answers for which of its codes."""

from collections import Counter
from functools import partial

from knobel import sudoku
from knobel.sudoku.logic.step import Situation
from knobel.sudoku.logic.techniques import (
    almost_locked_sets,
    fish,
    singles,
    subsets,
    uniqueness,
    wings,
)
from knobel.sudoku.logic.techniques.chains import chains
from knobel.sudoku.logic.techniques.intersections import intersections
from knobel.sudoku.logic.techniques.turbots import turbots
from knobel.sudoku.position import Position, values_in


def als_xz(situation):
    return [
        step
        for wings in (True, False)
        for step in almost_locked_sets.als_xz(situation, wings=wings)
    ]


# A technique, its finder, the codes of its cases, and the ids that its steps may have.
TECHNIQUES = [
    ("Full house", singles.full_houses, "0000", ""),
    ("Hidden single", singles.hidden_singles, "0002", ""),
    ("Naked single", singles.naked_singles, "0003", ""),
    ("Pointing", partial(intersections, technique="pointing"), "0100", ""),
    ("Claiming", partial(intersections, technique="claiming"), "0101", ""),
    ("Naked pair", subsets.naked_subsets, "0200 0110", "naked-pair"),
    ("Naked triple", subsets.naked_subsets, "0201 0111", "naked-triple"),
    ("Naked quad", subsets.naked_subsets, "0202", "naked-quad"),
    ("Hidden pair", subsets.hidden_subsets, "0210", "hidden-pair"),
    ("Hidden triple", subsets.hidden_subsets, "0211", "hidden-triple"),
    ("Hidden quad", subsets.hidden_subsets, "0212", "hidden-quad"),
    ("X-wing", fish.basic_fish, "0300", "x-wing"),
    ("Swordfish", fish.basic_fish, "0301", "swordfish"),
    ("Jellyfish", fish.basic_fish, "0302", "jellyfish"),
    ("Finned fish", fish.finned_fish, "0310 0311 0312 03111 03121", ""),
    ("Sashimi fish", fish.finned_fish, "0320 0321 0322 03211 03221", ""),
    ("Skyscraper", turbots, "0400", "skyscraper"),
    ("Kite", turbots, "0401 0404", "kite"),
    ("Empty rectangle", turbots, "0402 0405", "empty-rectangle turbot-fish"),
    ("Turbot fish", turbots, "0403", ""),
    ("XY-wing", partial(wings.pivot_wings, technique="xy-wing"), "0800", ""),
    ("XYZ-wing", partial(wings.pivot_wings, technique="xyz-wing"), "0801", ""),
    ("W-wing", wings.w_wings, "0803", ""),
    (
        "Unique rectangle",
        uniqueness.unique_loops,
        "0600 0601 0602 0603 0604 0605 0606",
        "unique-rectangle",
    ),
    ("BUG", uniqueness.bugs, "0610", ""),
    ("X-chain", partial(chains, technique="x-chain"), "0701", ""),
    ("XY-chain", partial(chains, technique="xy-chain"), "0702 0703", ""),
    ("Alternating chain", partial(chains, technique="aic"), "0706 0707 0708", ""),
    # The other variants have almost locked sets as nodes, which is another technique.
    (
        "Grouped chain",
        partial(chains, technique="grouped-aic"),
        "0709-1 0710-1 0710-2 0711-1 0711-2",
        "",
    ),
    ("ALS-XZ", als_xz, "0901", ""),
]


def triples(text):
    return {
        ((int(row) - 1) * 9 + int(column) - 1, int(value)) for value, row, column in text.split()
    }


def score(path, finder, codes, ids):
    """Counts the cases that were `found`, `missed`, rightly `avoided` and `wrongly found`."""
    outcomes = Counter()
    for line in path.read_text(encoding="latin-1").splitlines():
        if not line.startswith(":"):
            continue
        _empty, code, _digits, cells, struck, removals, placements, *_extra = line.split(":")
        if code not in codes.split() and code.split("-")[0] not in codes.split():
            continue
        grid = sudoku.parse(cells.replace("+", ""))
        position = Position.of(grid.shape, grid.values, triples(struck))
        steps = [
            it
            for it in finder(Situation(grid, position, unique=True))
            if it.technique in ids.split() or not ids
        ]
        placed = {candidate for step in steps for candidate in step.placements}
        removed = {candidate for step in steps for candidate in step.removals}
        removed |= {
            (cell, other)
            for cell, value in placed
            for other in values_in(position.candidates[cell])
            if other != value
        }
        if code.endswith("-x"):
            outcomes["wrongly found" if triples(removals) & removed else "avoided"] += 1
        else:
            is_found = triples(removals) <= removed and triples(placements) <= placed
            outcomes["found" if is_found else "missed"] += 1
    return outcomes
