"""How many words the defuser says for a layout: guided, with a border line, and in full.

Give it a file of modules, or a number of modules to generate. Every name, side, "corner", "none",
yes and no counts as one word.
"""

import sys
from pathlib import Path
from statistics import median

from knobel import maze
from knobel.maze.geometry.rings import contacts_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from helpers.defuser import interview, sides_of


def guided(layout: maze.Layout) -> tuple[int, int]:
    guide = interview(layout)
    if not guide.layout or contacts_of(guide.layout.rings) != contacts_of(layout.rings):
        raise SystemExit(f"The guide found another layout after {guide.answers}.")
    return sum(len(answer.split()) for answer in guide.answers), len(guide.answers)


def words_for(lines: set[frozenset[str]]) -> int:
    """Each line is named once, from the cell that has the most of them left."""
    words = 0
    while lines:
        cells = sorted(cell for line in lines for cell in line)
        subject = max(cells, key=cells.count)
        words += 1 + cells.count(subject)
        lines = {line for line in lines if subject not in line}
    return words


def with_border_line(layout: maze.Layout) -> int:
    sides = sides_of(layout)
    along = {frozenset(side[n : n + 2]) for side in sides for n in range(len(side))}
    # In "A B corner C", each "corner" stands for the name that it saves.
    return sum(map(len, sides)) + words_for(set(map(frozenset, layout.lines)) - along)


def main() -> None:
    source = sys.argv[1] if sys.argv[1:] else "200"
    puzzles = maze.generate(count=int(source), seed=1) if source.isdigit() else maze.read(source)
    layouts = [puzzle.layout for puzzle in puzzles]
    words, questions = zip(*map(guided, layouts), strict=True)
    print(f"{len(layouts)} layouts, all found by the guide")
    for name, counts in (
        ("Guided, words", words),
        ("Guided, questions", questions),
        ("Border line, words", list(map(with_border_line, layouts))),
        ("Every cell in full, words", [sum(1 + len(it) for it in one.rings) for one in layouts]),
        (
            "Every contact once, words",
            [
                len(contacts_of(one.rings))
                + sum(
                    any(it < 0 or it > cell for it in ring) for cell, ring in enumerate(one.rings)
                )
                for one in layouts
            ],
        ),
    ):
        print(f"{name}: median {median(counts):g}, from {min(counts)} to {max(counts)}")


if __name__ == "__main__":
    main()
