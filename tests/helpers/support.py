"""Paths, puzzles to test with, and a check of solutions that shares no logic with the product."""

import json
import random
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from knobel import sudoku
from knobel.sudoku.alphabets import parse_alphabet
from knobel.sudoku.shape import shape_of

ROOT = Path(__file__).parents[2]
HEXADOKU = ROOT / "examples" / "hexadoku.txt"
MAZE = ROOT / "examples" / "maze.json"
KNOBEL = [sys.executable, "-m", "knobel"]


def shared(path):
    """Other people's data, read in place."""
    full = ROOT.parent / "shared" / "data" / path
    if not full.exists():
        pytest.skip(f"../shared/data/{path} is absent")
    return full


def shared_records(path):
    return [json.loads(line) for line in shared(path).read_text().splitlines()]


def make_grid(box=(4, 4), symbols="0-F", *, share=0.45, seed=0):
    """A share of a shuffled pattern, with a clue for every symbol, row and column."""
    rng = random.Random(seed)
    rows, columns = box
    size = rows * columns

    def shuffled_lines(groups, per_group):
        return [
            group * per_group + line
            for group in rng.sample(range(groups), groups)
            for line in rng.sample(range(per_group), per_group)
        ]

    values = rng.sample(range(1, size + 1), size)
    row_order, column_order = shuffled_lines(columns, rows), shuffled_lines(rows, columns)
    full = [
        values[(row % rows * columns + row // rows + column) % size]
        for row in row_order
        for column in column_order
    ]
    kept = {cell for cell in range(size * size) if rng.random() < share}
    if share:
        kept |= set(range(0, size * size, size + 1))
        kept |= {rng.choice([c for c in range(size * size) if full[c] == v]) for v in values}
    puzzle = bytes(value if cell in kept else 0 for cell, value in enumerate(full))
    return sudoku.Grid(shape_of(*box), parse_alphabet(symbols), puzzle)


@cache
def minimal_puzzle(box, seed):
    """A random solution, thinned out for as long as it stays the only one."""
    rng, size = random.Random(seed), box[0] * box[1]
    empty = make_grid(box, f"1-{size}", share=0)
    values = bytearray(empty.values)
    for cell in rng.sample(range(size * size), size * size):
        for values[cell] in rng.sample(range(1, size + 1), size):
            if sudoku.count(replace(empty, values=bytes(values)), limit=1).count:
                break
    for cell in rng.sample(range(size * size), size * size):
        clue, values[cell] = values[cell], 0
        if sudoku.solve(replace(empty, values=bytes(values))).status != "unique":
            values[cell] = clue
    return replace(empty, values=bytes(values))


def rows_of(grid, blank="."):
    cells = [symbol or blank for symbol in grid.cells]
    return [cells[top : top + grid.size] for top in range(0, len(cells), grid.size)]


def as_rows(grid, blank=".", joint=""):
    return "".join(joint.join(row) + "\n" for row in rows_of(grid, blank))


def as_line(grid, blank="."):
    return as_rows(grid, blank).replace("\n", "")


def is_solution(solution, puzzle):
    size, (box_rows, box_columns) = puzzle.size, puzzle.box
    seen = set()
    for cell, (value, given) in enumerate(zip(solution.values, puzzle.values, strict=True)):
        row, column = divmod(cell, size)
        if not 1 <= value <= size or given not in (0, value):
            return False
        box = (row // box_rows, column // box_columns)
        seen |= {("row", row, value), ("column", column, value), ("box", box, value)}
    return len(seen) == 3 * size * size
