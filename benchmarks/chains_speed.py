"""Rate the hardest puzzles, beside their published ratings and beside MiniSat's search.

Give it the folder of sets. It takes about a minute, and with --all about half an hour.
Times are the processor's, on one core.
"""

import argparse
import statistics
from pathlib import Path
from time import thread_time

from knobel import sudoku

from solver_peers import SAT_PEERS

RATED_SET = "rated9_hard"
# Without --all, every nth puzzle is taken.
EVERY_NTH = {RATED_SET: 10, "hard16_tarek_206": 70, "hard16_magictour_top44": 22}
LARGE_SETS = ("hard16_tarek_206", "hard16_magictour_top44")


def compare_ratings(folder: Path, every_nth: int) -> None:
    labels = (folder / f"{RATED_SET}.labels.tsv").read_text().splitlines()[::every_nth]
    grids = list(sudoku.read(folder / f"{RATED_SET}.txt"))[::every_nth]
    gaps, bounds, ours, theirs = [], 0, 0.0, 0.0
    for grid, label in zip(grids, labels, strict=True):
        start = thread_time()
        result = sudoku.rate(grid)
        ours += thread_time() - start
        theirs += SAT_PEERS["MiniSat"](grid).seconds
        gaps.append(round(abs(result.rating - float(label.split()[1])), 1))
        bounds += result.rating_is_lower_bound
    print(
        f"{RATED_SET}: {len(grids)} puzzles, {bounds} lower bounds,"
        f" {statistics.mean(gap == 0 for gap in gaps):.1%} equal,"
        f" {statistics.mean(gap <= 0.2 for gap in gaps):.1%} within 0.2;"
        f" {ours / len(grids):.2f} s each, {ours / theirs:.0f} times MiniSat's search",
        flush=True,
    )


def explain_all(path: Path, every_nth: int, timeout: float) -> None:
    times, ratings, grids = [], [], list(sudoku.read(path))[::every_nth]
    for grid in grids:
        start = thread_time()
        result = sudoku.explain(grid, timeout=timeout)
        times.append(thread_time() - start)
        if result.solved and all(step.technique != "search" for step in result.steps):
            ratings.append(max(step.rating for step in result.steps))
    print(
        f"{path.stem}: {len(ratings)} of {len(grids)} without search,"
        f" rated {min(ratings, default='-')} to {max(ratings, default='-')};"
        f" {statistics.mean(times):.1f} s each, at most {max(times):.0f} s",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", default=[RATED_SET, *LARGE_SETS])
    parser.add_argument("--all", action="store_true", help="every puzzle, not a sample")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one Hexadoku")
    options = parser.parse_args()
    for name in options.sets:
        every_nth = 1 if options.all else EVERY_NTH.get(name, 15)
        if name == RATED_SET:
            compare_ratings(options.folder, every_nth)
        else:
            explain_all(options.folder / f"{name}.txt", every_nth, options.timeout)


if __name__ == "__main__":
    main()
