"""How many input errors the key check catches, on the module's own random cases."""

import sys
from dataclasses import replace
from itertools import islice
from random import Random
from string import ascii_uppercase, digits

from knobel import maze

# The later cases in the file were chosen for rare features.
RANDOM_CASES = 1000


def with_a_wrong_character(puzzle: maze.Puzzle, rng: Random) -> maze.Puzzle:
    serial = puzzle.serial or ""
    position = rng.randrange(len(serial))
    wrong = rng.choice((digits + ascii_uppercase).replace(serial[position], ""))
    return replace(puzzle, serial=serial[:position] + wrong + serial[position + 1 :])


def share_caught(puzzles: list[maze.Puzzle]) -> str:
    return f"{sum(not maze.solve(puzzle).plausible for puzzle in puzzles) / len(puzzles):.1%}"


def main() -> None:
    rng = Random(1)
    true_cases = list(islice(maze.read(sys.argv[1]), RANDOM_CASES))
    for name, puzzles in (
        ("No error", true_cases),
        ("One wrong character", [with_a_wrong_character(puzzle, rng) for puzzle in true_cases]),
        ("Upside down", [puzzle.turned(180) for puzzle in true_cases]),
    ):
        keys_alone = share_caught([replace(puzzle, player_start=None) for puzzle in puzzles])
        print(f"{name}: {keys_alone} from the keys alone, {share_caught(puzzles)} with the start")


if __name__ == "__main__":
    main()
