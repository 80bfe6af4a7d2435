"""One slip in a grid gives the original, a refusal or a note, never another puzzle in silence.

Three kinds of slip give another well-formed file, so no reader can notice them: `blanks_one_clue`,
`makes_another_number` and `removes_a_whole_puzzle`.
"""

import random
import re
from typing import NamedTuple

import pytest

from helpers.layouts import KINDS, LAYOUTS, read_all
from helpers.support import make_grid

STRAYS = "#'\"%/$!@()[]{}&\\*_+?=:<>`~^ä|,;.- \t"
# A cell, or a separator with the spaces round it.
TOKEN = re.compile(r"1\d|[23]\d(?!\d)|[^\s]|[ \t]")


class Slip(NamedTuple):
    text: str
    old: str
    new: str


def slipped(text, rng):
    """A cell, a row or a separator is dropped, doubled or replaced."""
    pattern = rng.choice([TOKEN] * 4 + [re.compile(r".*\n"), re.compile(r"\n")])
    part = rng.choice(list(pattern.finditer(text)))
    replacement = rng.choice(STRAYS) + "\n" * (len(part[0]) > 2)
    new = rng.choice(["", part[0] * 2, replacement])
    return Slip(text[: part.start()] + new + text[part.end() :], part[0], new)


def differences(grid, original):
    return [(old, new) for old, new in zip(original.cells, grid.cells, strict=True) if old != new]


def blanks_one_clue(grid, original, slip):
    """The clue gave way to what is a blank in this layout: its mark, a space, or nothing."""
    return slip.new in ("", *" \t.-_*~") and differences(grid, original) == [
        (slip.old.upper(), None)
    ]


def makes_another_number(grid, original, slip):
    """A 1 was doubled to 11, or a 12 lost a digit."""
    changed = differences(grid, original)
    return len(original.symbols[-1]) > 1 and len(changed) == 1 and slip.old.isdecimal()


def removes_a_whole_puzzle(layout, slip):
    return layout == "one line" and len(slip.old) > 2 and slip.old not in slip.new


def is_unnoticeable(grid, original, slip):
    is_alike = (grid.shape, grid.symbols) == (original.shape, original.symbols)
    return is_alike and (
        blanks_one_clue(grid, original, slip) or makes_another_number(grid, original, slip)
    )


def faults(layout, seed):
    rng = random.Random(f"{layout} {seed}")
    # The large sizes take long, and differ in nothing but their numbers.
    (kind,) = rng.choices(KINDS, [(rows * columns) ** -1.4 for (rows, columns), _symbols in KINDS])
    share, blank = rng.choice([0.25, 0.45]), rng.choice("._-*" if kind[1][0] == "0" else "..-*00")
    grids = [
        make_grid(*kind, share=share, seed=rng.random()) for _grid in range(rng.choice([1, 2]))
    ]
    texts = [LAYOUTS[layout](grid, blank).rstrip("\n") + "\n" for grid in grids]
    victim = rng.randrange(len(grids))
    slip = slipped(texts[victim], rng)
    texts[victim] = slip.text
    text = "\n".join(texts)
    found, errors = read_all(text)
    for grid in found:
        if not (grid in grids or grid.assumptions or is_unnoticeable(grid, grids[victim], slip)):
            yield f"{slip.old!r} to {slip.new!r} gives another puzzle:\n{text}"
    if len(found) < len(grids) and not errors and not removes_a_whole_puzzle(layout, slip):
        yield f"{slip.old!r} to {slip.new!r} makes a puzzle vanish:\n{text}"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "seeds", [range(30), pytest.param(range(30, 300), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_slip_gives_another_puzzle_in_silence(layout, seeds):
    assert [fault for seed in seeds for fault in faults(layout, seed)] == []
