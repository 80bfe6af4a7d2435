"""Checks on input. A real module's keys and start are at least three moves apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, starmap

from knobel.maze.decoder import Decoded, decode
from knobel.maze.geometry.rings import MODULE_CELLS
from knobel.maze.puzzle import Puzzle
from knobel.maze.serials import could_be_from_the_game, similar_serials
from knobel.maze.walls import Maze
from knobel.messages import _, ngettext

MIN_MOVES_APART = 3


def too_close(maze: Maze, cells: Sequence[str]) -> Iterator[tuple[str, str, int]]:
    for first, second in combinations(cells, 2):
        if (moves := len(maze.route(first, keys=[second]))) < MIN_MOVES_APART:
            yield first, second, moves


@dataclass(frozen=True, kw_only=True)
class Misfit:
    """A failed key check, and the serials and views (degrees, mirrored) that would each pass."""

    text: str
    serials: tuple[str, ...]
    views: tuple[tuple[int, bool], ...]

    def warnings(self) -> Iterator[str]:
        """The fault and what would mend it, as sentences."""
        yield self.text
        if self.serials:
            wording = _("It would fit with the serial number {serials}.")
            yield wording.format(serials=_(" or ").join(self.serials))
        if self.views:
            wording = _("It would fit with the layout {views}.")
            yield wording.format(views=_(" or ").join(starmap(_view_text, self.views)))
        if not self.serials and not self.views:
            yield _("Check the keys, the serial number, and cells that barely touch.")


def key_misfit(puzzle: Puzzle, maze: Decoded, cells: Sequence[str]) -> Misfit | None:
    """None if these cells pass the check."""
    if len(maze.layout.cells) != MODULE_CELLS or not (near := next(too_close(maze, cells), None)):
        return None
    first, second, moves = near
    text = ngettext(
        "Something is wrong: {first} and {second} are {moves} move apart, but the keys and "
        "the start are always 3 or more apart.",
        "Something is wrong: {first} and {second} are {moves} moves apart, but the keys and "
        "the start are always 3 or more apart.",
        moves,
    ).format(first=first, second=second, moves=moves)

    def passes(other: Maze) -> bool:
        return not any(too_close(other, cells))

    serials = tuple(
        serial
        for serial in similar_serials(maze.serial)
        if could_be_from_the_game(serial) and passes(decode(maze.layout, serial))
    )
    views = tuple(
        (degrees, mirrored)
        for mirrored in (False, True)
        for degrees in (180, 90, 270, 0)
        if passes(puzzle.turned(degrees, mirrored=mirrored).maze())
    )
    return Misfit(text=text, serials=serials, views=views)


def serial_warnings(serial: str) -> list[str]:
    if could_be_from_the_game(serial):
        return []
    warning = _(
        "The game would not produce the serial number {serial}. It has two letters or digits, "
        "a digit, two letters and a digit, and never O or Y."
    ).format(serial=serial)
    if similar := [other for other in similar_serials(serial) if could_be_from_the_game(other)]:
        warning += " " + _("Is it {serials}?").format(serials=_(" or ").join(similar))
    return [warning]


def _view_text(degrees: int, mirrored: bool) -> str:
    if not mirrored and not degrees:
        return _("neither turned nor mirrored")
    if not mirrored and degrees == 180:
        return _("turned upside down")
    if not mirrored:
        return _("turned clockwise by {degrees} degrees").format(degrees=degrees)
    if not degrees:
        return _("mirrored left to right")
    return _("mirrored, then turned clockwise by {degrees} degrees").format(degrees=degrees)
