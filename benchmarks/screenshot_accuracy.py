"""How many screenshots of modules are read exactly, and how many wrong readings are flagged.

Give it a folder of real pictures with an `expected.json`, or a number of modules to draw.
Further arguments choose among the views in tests/screenshots.py. Made modules go through the six
phases in turn, and some have marked walls, Twitch letters or hover arrows.
"""

import io
import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from knobel import KnobelError, maze

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from helpers.screenshots import COLOURS, draw_module, is_as_drawn, is_as_labelled, views

OUTCOMES = ("exact", "exact but flagged", "wrong and flagged", "wrong", "refused")
SEEDS_FOR_A_REAL_PICTURE = 5
FIRST_SEED = 1000


def outcome(content: bytes, is_right: Callable[[maze.Puzzle], bool]) -> str:
    try:
        found, *others = maze.read(io.BytesIO(content))
    except KnobelError:
        return "refused"
    assert found.screenshot
    if is_right(found) and not others:
        return "exact but flagged" if found.screenshot.doubtful else "exact"
    return "wrong and flagged" if found.screenshot.doubtful else "wrong"


def made_module(seed: int) -> tuple[maze.Puzzle, str, np.ndarray]:
    rng, puzzle = random.Random(seed), next(maze.generate(seed=seed))
    phase = list(COLOURS)[seed % len(COLOURS)]
    pixels = draw_module(
        puzzle,
        phase=phase,
        walls=rng.sample(puzzle.maze().walls, 1 if phase == "strike" else rng.choice([0, 0, 1, 2])),
        letters=rng.random() < 0.25,
        arrows=rng.random() < 0.25,
    )
    return puzzle, phase, pixels


def read_made(names: list[str], seed: int) -> list[str]:
    puzzle, phase, pixels = made_module(seed)
    is_right = partial(is_as_drawn, puzzle=puzzle, phase=phase)
    return [outcome(views(pixels, seed)[name](), is_right) for name in names]


def read_real(names: list[str], job: tuple[Path, dict, int]) -> list[str]:
    path, labels, seed = job
    pixels = np.array(Image.open(path).convert("RGB"))
    is_right = partial(is_as_labelled, labels=labels)
    return [outcome(views(pixels, seed)[name](), is_right) for name in names]


def main(source: str = "200", *chosen: str) -> None:
    names = list(chosen or ["all"])
    if source.isdigit():
        read, jobs = read_made, range(FIRST_SEED, FIRST_SEED + int(source))
    else:
        expected = json.loads(Path(source, "expected.json").read_text())
        read = read_real
        jobs = [
            (Path(source, file), labels, seed)
            for file, labels in expected.items()
            for seed in range(SEEDS_FOR_A_REAL_PICTURE)
        ]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        rows = list(pool.map(partial(read, names), jobs))
    for name, outcomes in zip(names, zip(*rows, strict=True), strict=True):
        counts = Counter(outcomes)
        print(f"{name}: " + ", ".join(f"{counts[kind]} {kind}" for kind in OUTCOMES))
        for job, kind in zip(jobs, outcomes, strict=True):
            if not kind.startswith("exact"):
                print(f"  {kind}: {job if isinstance(job, int) else (job[0].name, job[2])}")


if __name__ == "__main__":
    main(*sys.argv[1:])
