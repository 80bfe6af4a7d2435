"""Running text, broken into lines and poured into pages."""

import re
from collections.abc import Iterable, Iterator, Sequence

from knobel.graphics.elements import Drawing, Element, Font, Group, Text
from knobel.graphics.typesetting import wrapped

_LINE_SPACING = 1.5
_HEADING = re.compile(r"#+\s+(.*)")
_LIST_ITEM = re.compile(r"[-*\N{BULLET}]\s+(.*)")
_HEADING_SCALE = 1.15
_LIST_INDENT = 1.3


def text_blocks(text: str, font: Font, width: float) -> Iterator[Drawing]:
    """The pieces between which a page may break. One without shapes is a gap.

    An empty line ends a paragraph, `# ` starts a heading and `- ` an item of a list.
    """
    gap = Drawing(width, font.size * _LINE_SPACING / 2, [])
    heading: list[Drawing] = []
    for paragraph in _paragraphs(text):
        if match := _HEADING.fullmatch(paragraph):
            bold = font._replace(face="words-bold", size=font.size * _HEADING_SCALE)
            heading += lines_of(match[1], bold, width)
            yield gap
            continue
        item = _LIST_ITEM.fullmatch(paragraph)
        lines = _list_item(item[1], font, width) if item else lines_of(paragraph, font, width)
        # A heading stays with its text, and no line stands alone at the top or foot of a page.
        parts = (
            [lines] if len(lines) < 4 else [lines[:2], *([it] for it in lines[2:-2]), lines[-2:]]
        )
        yield stacked([*heading, *parts[0]])
        yield from map(stacked, parts[1:])
        yield gap
        heading = []
    yield from heading


def lines_of(text: str, font: Font, width: float) -> list[Drawing]:
    height = font.size * _LINE_SPACING
    x = {"start": 0, "middle": width / 2, "end": width}[font.anchor]
    return [
        Drawing(width, height, [Text((x, height / 2), line, font)])
        for line in wrapped(text, font, width)
    ]


def stacked(blocks: Sequence[Drawing]) -> Drawing:
    shapes, top = list[Element](), 0.0
    for block in blocks:
        if block.shapes:
            shapes.append(Group(block.shapes, (0, top)))
        top += block.height
    return Drawing(max((block.width for block in blocks), default=0), top, shapes)


def poured(blocks: Iterable[Drawing], height: float) -> list[Drawing]:
    """The blocks in columns of this height, one for each page."""
    columns: list[list[Drawing]] = []
    room = 0.0
    for block in blocks:
        if not columns or (block.height > room and block.shapes):
            columns.append([])
            room = height
        columns[-1].append(block)
        room -= block.height
    return [stacked(column) for column in columns]


def _paragraphs(text: str) -> Iterator[str]:
    lines: list[str] = []
    for line in [*map(str.strip, text.splitlines()), ""]:
        if lines and (
            not line or _HEADING.match(line) or _LIST_ITEM.match(line) or _HEADING.match(lines[0])
        ):
            yield " ".join(lines)
            lines = []
        if line:
            lines.append(line)


def _list_item(text: str, font: Font, width: float) -> list[Drawing]:
    indent = font.size * _LIST_INDENT
    lines = [
        Drawing(width, line.height, [Group(line.shapes, (indent, 0))])
        for line in lines_of(text, font, width - indent)
    ]
    if lines:
        bullet = Text((0, lines[0].height / 2), "\N{BULLET}", font)
        lines[0] = lines[0]._replace(shapes=[bullet, *lines[0].shapes])
    return lines
