"""The pages of a bound book: mirrored margins, running heads, page numbers and the contents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from knobel.graphics.booklet_pages import MILLIMETRE, MUTED
from knobel.graphics.elements import BLACK, Drawing, Element, Font, Group, Polyline, Stroke, Text
from knobel.graphics.paragraphs import lines_of, poured, stacked
from knobel.graphics.pdf import Bookmark, Document
from knobel.graphics.typesetting import fitted, width_of
from knobel.progress import Progress

_FOOTER_HEIGHT = 22
# Text is 10 points high in a column of this width, and grows a little with a wider one.
_USUAL_WIDTH = 118 * MILLIMETRE


@dataclass(frozen=True)
class PageFormat:
    """The trimmed page, in points. The `gutter` widens the margin on the side of the spine."""

    page_width: float
    page_height: float
    margin: float
    gutter: float

    @property
    def width(self) -> float:
        """Of the area that a page's content may fill."""
        return self.page_width - 2 * self.margin - self.gutter

    @property
    def height(self) -> float:
        return self.page_height - 2 * self.margin - _FOOTER_HEIGHT

    def font(self, scale: float = 1, *, bold: bool = False, centred: bool = False) -> Font:
        size = scale * min(12.5, 5.5 + 4.5 * self.width / _USUAL_WIDTH)
        return Font(
            size, "words-bold" if bold else "words", BLACK, "middle" if centred else "start"
        )

    def gap(self, lines: float) -> Drawing:
        return Drawing(self.width, lines * self.font().size, [])

    def rule(self, thickness: float) -> Drawing:
        line = Polyline([[(0, 0), (self.width, 0)]], Stroke(BLACK, thickness))
        return Drawing(self.width, thickness, [line])


class Page(NamedTuple):
    """`draw` is called once all pages are numbered. A page without a `section` shows no number."""

    draw: Callable[[], Iterable[Element]] = list
    section: str | None = None
    bookmarks: Sequence[Bookmark] = ()


class ContentsEntry(NamedTuple):
    title: str
    remark: str
    page: int


class Book:
    def __init__(self, title: str, page_format: PageFormat) -> None:
        self.title = title
        self.format = page_format
        self.pages: list[Page] = []

    @property
    def next_number(self) -> int:
        return len(self.pages) + 1

    def turn_to_right_page(self) -> None:
        if len(self.pages) % 2:
            self.pages.append(Page())

    def add_text(self, heading: str, blocks: Sequence[Drawing]) -> None:
        """Running text under a heading, on as many pages as it needs."""
        for number, column in enumerate(self.columns(heading, blocks)):
            bookmarks = [] if number else [Bookmark(heading)]
            self.pages.append(Page(partial(iter, column.shapes), heading, bookmarks))

    def columns(self, heading: str, blocks: Sequence[Drawing]) -> list[Drawing]:
        page = self.format
        lines = lines_of(heading, page.font(2, bold=True), page.width)
        top = stacked([page.gap(1), *lines, page.gap(0.4), page.rule(1), page.gap(1.6)])
        return poured([top, *blocks], page.height)

    def write(self, document: Document, progress: Progress) -> None:
        """`progress` hears how many pages are done."""
        page_format = self.format
        for done, page in enumerate(self.pages):
            progress(done)
            is_right = done % 2 == 0
            shapes = [*page.draw(), *self._footer(page.section, done + 1, is_right)]
            corner = (page_format.margin + page_format.gutter * is_right, page_format.margin)
            sheet = Drawing(
                page_format.page_width, page_format.page_height, [Group(shapes, corner)]
            )
            document.add_page(sheet, page.bookmarks)

    def _footer(self, section: str | None, number: int, is_right: bool) -> Iterator[Element]:
        """The number stands at the outer edge, beside the section's title or the book's."""
        if section is None:
            return
        width, level = self.format.width, self.format.height + _FOOTER_HEIGHT - 4
        bold = self.format.font(0.9, bold=True)._replace(anchor="end" if is_right else "start")
        inset = width_of(str(number), bold) + bold.size
        yield Text((width if is_right else 0, level), str(number), bold)
        light = bold._replace(face="words", size=0.9 * bold.size, colour=MUTED)
        at = (width - inset if is_right else inset, level)
        yield from fitted(at, section if is_right else self.title, light, width - inset)


def contents_line(entry: ContentsEntry, page: PageFormat) -> Drawing:
    """The title, a row of dots and the page number, with the remark below."""
    font, small = page.font(1.1, bold=True), page.font(0.9)._replace(colour=MUTED)
    level, number = font.size, str(entry.page)
    end = page.width - width_of(number, font) - font.size / 2
    title = fitted((0, level), entry.title, font, page.width - 4 * font.size)
    start = sum(width_of(text.content, text.font) for text in title) + font.size / 2
    foot = level + font.size / 3
    shapes: list[Element] = [
        *title,
        Polyline([[(end, foot), (start, foot)]], Stroke(MUTED, 0.8, (0, 3.5))),
        Text((page.width, level), number, font._replace(anchor="end")),
        *fitted((0, level + 1.35 * font.size), entry.remark, small, end),
    ]
    return Drawing(page.width, font.size * (3.5 if entry.remark else 2.3), shapes)
