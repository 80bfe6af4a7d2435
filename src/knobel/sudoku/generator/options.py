"""What is asked of a puzzle, checked before any work is done."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.sudoku.alphabets import Alphabet, check_alphabet_fits, parse_alphabet, usual_alphabets
from knobel.sudoku.generator.singles import HIDDEN_SINGLE_RATING
from knobel.sudoku.generator.symmetry import SYMMETRIES, Symmetry
from knobel.sudoku.logic.catalogue import TECHNIQUES
from knobel.sudoku.logic.explaining import LEVELS, Level, level_of
from knobel.sudoku.shape import (
    MIN_SIZE,
    Shape,
    check_boxes_fit,
    check_size,
    parse_box,
    shapes_of_size,
)

DEFAULT_SIZE = 16
MAX_SIZE = 25
# The size up to which the kernel searches. An install without it still makes the same puzzles.
MAX_SIZE_FOR_QUICK_SEARCH = 16
# In a smaller grid, the rest of the unit or of the lines gives the same step sooner.
_SMALLEST_SIZES = {
    **dict.fromkeys(["naked-quad", "hidden-quad", "direct-hidden-quad"], 8),
    **dict.fromkeys(["jellyfish", "finned-jellyfish", "sashimi-jellyfish"], 8),
    **dict.fromkeys(["naked-subset", "hidden-subset", "fish", "finned-fish", "sashimi-fish"], 10),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class GeneratorOptions:
    """Get one from `checked_order`. Only a minimal puzzle can do without a level and technique."""

    shape: Shape
    symbols: Alphabet
    level: Level | None
    technique: str | None
    symmetry: Symmetry
    minimal: bool
    answer_cells: bool

    @property
    def ceiling(self) -> float:
        """The highest rating that a step may have."""
        if self.level:
            return LEVELS[self.level]
        return LEVELS[_lowest_level(self.technique)] if self.technique else inf

    @property
    def is_extreme(self) -> bool:
        """Also true of a minimal puzzle that may have any level."""
        return self.ceiling == inf

    @property
    def advanced_technique(self) -> str | None:
        """The technique, unless it is one of the singles that nearly every puzzle needs."""
        if self.technique and TECHNIQUES[self.technique].lowest_rating > HIDDEN_SINGLE_RATING:
            return self.technique
        return None


def checked_order(
    *,
    size: int | None,
    box: str | Sequence[int] | None,
    symbols: str | Sequence[str] | None,
    level: Level | None,
    technique: str | None,
    symmetry: Symmetry,
    minimal: bool,
    answer_cells: bool,
) -> GeneratorOptions:
    alphabet = None if symbols is None else parse_alphabet(symbols)
    shape = _shape(size, None if box is None else parse_box(box), alphabet)
    if level is not None:
        _check_choice(level, LEVELS, _("{text} is not a level. Choose from {choices}."))
    if technique is not None:
        _check_choice(technique, TECHNIQUES, _("{text} is not a technique. Choose from {choices}."))
    _check_choice(symmetry, SYMMETRIES, _("{text} is not a symmetry. Choose from {choices}."))
    order = GeneratorOptions(
        shape=shape,
        symbols=alphabet or usual_alphabets(shape.size)[0],
        level=level if level or technique or minimal else "easy",
        technique=technique,
        symmetry=symmetry,
        minimal=minimal,
        answer_cells=answer_cells,
    )
    _check_possible(order)
    return order


def _shape(size: int | None, shape: Shape | None, alphabet: Alphabet | None) -> Shape:
    if size is None:
        size = shape.size if shape else len(alphabet) if alphabet else DEFAULT_SIZE
    if not MIN_SIZE <= size <= MAX_SIZE:
        cause = _("Puzzles are made in sizes from {smallest} to {largest}.")
        raise KnobelError(cause.format(smallest=MIN_SIZE, largest=MAX_SIZE))
    check_size(size)
    if shape:
        check_boxes_fit(shape, size)
    if alphabet:
        check_alphabet_fits(alphabet, size)
    return shape or shapes_of_size(size)[0]


def _check_choice(choice: str, choices: Collection[str], cause: str) -> None:
    if choice not in choices:
        raise KnobelError(cause.format(text=quoted(choice), choices=", ".join(choices)))


def _check_possible(order: GeneratorOptions) -> None:
    size, technique = order.shape.size, order.technique
    if technique and TECHNIQUES[technique].lowest_rating > order.ceiling:
        cause = _("A puzzle that needs {technique} is at least {lowest}, so it cannot be {level}.")
        raise KnobelError(
            cause.format(technique=technique, lowest=_lowest_level(technique), level=order.level)
        )
    if size == MIN_SIZE and (order.level not in (None, "easy") or order.advanced_technique):
        raise KnobelError(_("Every 4x4 puzzle is easy, and needs no more than hidden singles."))
    if size == MIN_SIZE and order.answer_cells:
        raise KnobelError(_("Five grey cells do not fit in a row of four."))
    if technique in ("finned-x-wing", "sashimi-x-wing"):
        cause = _("Knobel's paths always take {technique} as a skyscraper. Ask for that instead.")
        raise KnobelError(cause.format(technique=technique))
    if order.minimal and size > MAX_SIZE_FOR_QUICK_SEARCH and not order.is_extreme:
        cause = _(
            "Above {size}x{size}, it takes too long to find a minimal puzzle that is not extreme."
        )
        raise KnobelError(cause.format(size=MAX_SIZE_FOR_QUICK_SEARCH))
    if technique and size < (smallest := _SMALLEST_SIZES.get(technique, 0)):
        cause = _("No grid below {size}x{size} needs {technique}.")
        raise KnobelError(cause.format(size=smallest, technique=technique))


def _lowest_level(technique: str) -> Level:
    return level_of(TECHNIQUES[technique].lowest_rating)
