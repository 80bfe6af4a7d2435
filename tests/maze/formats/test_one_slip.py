"""One slip in a file gives the original, a refusal or a warning, but never another maze."""

import io
import random
import re

import pytest

from knobel import KnobelError, maze
from knobel.maze.formats.dictation import as_dictation

from helpers.defuser import border_dictation
from helpers.maze_logs import log_lines

PUZZLES = list(maze.generate(count=3, seed=5))


def with_border(puzzle):
    keys = "".join(f"\n{colour}: {key}" for colour, key in puzzle.goals)
    return f"serial: {puzzle.serial}\n{border_dictation(puzzle.layout)}{keys}"


def log(puzzle):
    return "".join(log_lines(1, puzzle=puzzle))


def slipped(text, rng):
    """A word, a line or a separator is dropped, doubled or replaced by another of its kind."""
    pattern = rng.choice([r"[\w.]+", r"[\w.]+", r".+\n?", r"[^\w.]"])
    start, end = rng.choice([match.span() for match in re.finditer(pattern, text)])
    part = text[start:end]
    new = rng.choice(["", part * 2, f"{part} {part}", rng.choice(re.findall(pattern, text))])
    return text[:start] + new + text[end:]


def names_another_key(original, found):
    """A key in another cell, or a line that names none, is as well-formed as the original."""
    return found.keys != original.keys and found.maze().steps == original.maze().steps


def has_another_serial(original, found):
    """Any six letters or digits are a serial number. Only the key check can notice it."""
    return found.serial != original.serial and found.layout.lines == original.layout.lines


def flips_one_contact(original, found):
    """Two cells part and the two beside them touch, which describes another layout as well."""
    return len(set(found.layout.lines) ^ set(original.layout.lines)) in (1, 2)


UNNOTICEABLE = {
    as_dictation: [names_another_key, has_another_serial],
    with_border: [names_another_key, has_another_serial, flips_one_contact],
    log: [],
}


@pytest.mark.parametrize("count", [30, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.parametrize("write", UNNOTICEABLE)
def test_one_slip_never_gives_another_maze_in_silence(write, count):
    rng = random.Random(count)
    for _slip in range(count):
        original = rng.choice(PUZZLES)
        text = slipped(write(original), rng)
        try:
            solutions = [maze.solve(puzzle) for puzzle in maze.read(io.StringIO(text))]
        except KnobelError:
            continue
        for found in (solution.puzzle for solution in solutions if not solution.warnings):
            is_original = (found.maze().steps, found.keys) == (original.maze().steps, original.keys)
            assert is_original or any(it(original, found) for it in UNNOTICEABLE[write]), text
