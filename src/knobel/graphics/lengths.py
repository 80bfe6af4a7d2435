"""Lengths and page sizes as people write them, in points."""

import re

from knobel.errors import KnobelError
from knobel.graphics.booklet_options import PAPERS
from knobel.graphics.booklet_pages import MILLIMETRE
from knobel.messages import _, quoted

_UNITS = {"mm": MILLIMETRE, "cm": 10 * MILLIMETRE, "pt": 1.0}
_UNITS |= dict.fromkeys(["in", "inch", "inches", "zoll", '"'], 72.0)
_NUMBER = r"(\d{1,4}(?:[.,]\d{1,6})?)"
_UNIT = f"({'|'.join(_UNITS)})"
_LENGTH = re.compile(f"{_NUMBER}{_UNIT}")
_SIZE = re.compile(f"{_NUMBER}{_UNIT}?[x\N{MULTIPLICATION SIGN}]{_NUMBER}{_UNIT}")
_NAMED_SIZES: dict[str, tuple[float, float]] = {
    **{str(name): size for name, size in PAPERS.items()},
    "a5": (148 * MILLIMETRE, 210 * MILLIMETRE),
    "a6": (105 * MILLIMETRE, 148 * MILLIMETRE),
    "b5": (176 * MILLIMETRE, 250 * MILLIMETRE),
    # The trade's name for its commonest size needs no unit.
    "6x9": (432.0, 648.0),
}
_SMALLEST_SIDE, _LARGEST_SIDE = 80, 600


def parse_length(text: str) -> float:
    if not (match := _LENGTH.fullmatch(_squeezed(text))):
        cause = _("{text} is not a length. Write it with its unit, such as 15mm or 0.5in.")
        raise KnobelError(cause.format(text=quoted(text)))
    return _points(match[1], match[2])


def parse_page_size(text: str) -> tuple[float, float]:
    """The width and the height."""
    if named := _NAMED_SIZES.get(_squeezed(text)):
        return named
    if not (match := _SIZE.fullmatch(_squeezed(text))):
        cause = _(
            "{text} is not a page size. Write A4, A5, A6, B5, letter, "
            "or a width and a height such as 6x9in or 170x240mm."
        )
        raise KnobelError(cause.format(text=quoted(text)))
    size = _points(match[1], match[2] or match[4]), _points(match[3], match[4])
    if not all(_SMALLEST_SIDE <= round(side / MILLIMETRE) <= _LARGEST_SIDE for side in size):
        cause = _("A page is from {smallest} to {largest} mm wide and high.")
        raise KnobelError(cause.format(smallest=_SMALLEST_SIDE, largest=_LARGEST_SIDE))
    return size


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]
