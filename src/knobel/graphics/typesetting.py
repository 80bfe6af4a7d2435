"""The fonts that a PDF embeds, and text made to fit its room."""

import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from knobel.graphics.elements import Face, Font, Point, Text

_FILES: dict[Face, str] = {
    "words": "DejaVuSansCondensed",
    "words-bold": "DejaVuSansCondensed-Bold",
    "mono": "DejaVuSansMono",
    "mono-bold": "DejaVuSansMono-Bold",
}
_LINE_SPACING = 1.25
_SHRINKING = (1, 0.9, 0.8, 0.7, 0.6, 0.5)
_MIN_SHRUNK_SIZE = 5.5
# More than fits anywhere on a page, so the rest need not be measured.
_MAX_CHARACTERS = 600


@cache
def embedded_font(face: Face) -> TTFont:
    file = Path(__file__).with_name("fonts") / f"{_FILES[face]}.ttf"
    font = TTFont(f"knobel-{face}", file, asciiReadable=False)
    pdfmetrics.registerFont(font)
    return font


def can_set(character: str, face: Face) -> bool:
    # Right-to-left scripts would come out backwards, and reportlab maps only 16-bit codes to text.
    return (
        ord(character) in embedded_font(face).face.charToGlyph
        and ord(character) <= 0xFFFF
        and character.isprintable()
        and unicodedata.bidirectional(character) not in ("R", "AL")
    )


def width_of(content: str, font: Font) -> float:
    return embedded_font(font.face).stringWidth(content, font.size)


def fitted(at: Point, content: str, font: Font, width: float, height: float = 0) -> list[Text]:
    """Lines centred on the level of `at`: wrapped if `height` allows, then shrunk, then cut."""
    content = _visible(content[:_MAX_CHARACTERS])
    smallest = min(font.size, _MIN_SHRUNK_SIZE)
    for size in [max(font.size * share, smallest) for share in _SHRINKING]:
        font = font._replace(size=size)
        lines = simpleSplit(content, embedded_font(font.face).fontName, size, width)
        room = max(1, int(height / (size * _LINE_SPACING)))
        if len(lines) <= room and all(width_of(line, font) <= width for line in lines):
            break
    else:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    top = at[1] - (len(lines) - 1) / 2 * font.size * _LINE_SPACING
    return [
        Text((at[0], top + number * font.size * _LINE_SPACING), _cut(line, font, width), font)
        for number, line in enumerate(lines)
    ]


def wrapped(content: str, font: Font, width: float) -> Iterator[str]:
    """All of the text in lines of this width. A word that is too long for one is broken."""
    for line in simpleSplit(_visible(content), embedded_font(font.face).fontName, font.size, width):
        while kept := max(_fitting(line[:_MAX_CHARACTERS], font, width), bool(line)):
            yield line[:kept]
            line = line[kept:]


def _visible(content: str) -> str:
    content = unicodedata.normalize("NFC", content)
    # Soft hyphens, joiners and emoji selectors have no look of their own.
    content = "".join(it for it in content if unicodedata.category(it) != "Cf" and it != "\ufe0f")
    return " ".join(content.split())


def _fitting(line: str, font: Font, width: float) -> int:
    """How many of the first characters fit."""
    return bisect(range(1, len(line) + 1), width, key=lambda count: width_of(line[:count], font))


def _cut(line: str, font: Font, width: float) -> str:
    if width_of(line, font) <= width:
        return line
    kept = _fitting(line, font, width - width_of("…", font))
    return line[:kept].rstrip() + "…"
