"""Puzzles and their solutions, laid out on the numbered pages of a booklet."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from knobel.graphics.booklet_options import (
    LAYOUTS,
    PAPERS,
    NoteHandler,
    Paper,
    check_page_count,
)
from knobel.graphics.elements import BLACK, Drawing, Element, Font, Group, Polyline, Stroke, Text
from knobel.graphics.pdf import Bookmark, Document
from knobel.graphics.typesetting import fitted, width_of
from knobel.messages import _
from knobel.progress import Progress

# Lengths are in points.
MILLIMETRE = 72 / 25.4
CAPTION_HEIGHT = 20
MUTED = "#555555"
_MARGIN = 15 * MILLIMETRE
_GUTTER_ACROSS, _GUTTER_DOWN = 24, 16
_TITLE_HEIGHT, _RULES_HEIGHT, _FOOTER_HEIGHT = 30, 38, 22


class Panel(NamedTuple):
    """One puzzle or solution. `draw` fits it into a width and a height, once its page is made.

    `per_page` is how many of its kind may share a page, and `rules` are sentences for the reader.
    """

    draw: Callable[[float, float], Drawing]
    per_page: int
    rules: Sequence[str] = ()


class _Page(NamedTuple):
    section: str
    panels: list[Panel]
    per_page: int


def caption(heading: str, remark: str, width: float, *, is_symbols: bool = False) -> list[Text]:
    """The line above a puzzle: its name on the left, a remark such as its level on the right."""
    size, level = min(13, 6 + width / 55), CAPTION_HEIGHT / 2 - 3
    remark_font = Font(0.85 * size, "mono" if is_symbols else "words", MUTED, "end")
    right = fitted((width, level), remark, remark_font, 0.6 * width)
    room = width - sum(width_of(text.content, text.font) + size for text in right)
    font = Font(size, "words-bold", anchor="start")
    return [*fitted((0, level), heading, font, room, CAPTION_HEIGHT), *right]


def pdf_of(
    puzzles: Sequence[Panel],
    solutions: Sequence[Panel],
    *,
    title: str,
    paper: Paper,
    per_page: int | None,
    on_note: NoteHandler,
    progress: Progress,
) -> bytes:
    """`per_page` overrules the puzzles' own choice. `progress` hears how many pages are done."""
    pages = [
        *_pages(_("Puzzles"), puzzles, per_page),
        *_pages(_("Solutions"), solutions, None),
    ]
    check_page_count(len(pages))
    document = Document(title)
    for done, page in enumerate(pages):
        progress(done)
        opens_section = bool(solutions) and (done == 0 or pages[done - 1].section != page.section)
        drawing = _drawn(page, title, PAPERS[paper], f"{done + 1} / {len(pages)}")
        document.add_page(drawing, [Bookmark(page.section)] if opens_section else [])
    document.tell_of_lacking_characters(on_note)
    return document.content()


def _pages(section: str, panels: Sequence[Panel], per_page: int | None) -> Iterator[_Page]:
    # A few small puzzles spread out, rather than huddle in a corner.
    needed = min((count for count in LAYOUTS if count >= len(panels)), default=max(LAYOUTS))

    def capacity(together: Sequence[Panel]) -> int:
        return per_page or min(needed, *(panel.per_page for panel in together))

    waiting: list[Panel] = []
    for panel in panels:
        if len(waiting) >= capacity([*waiting, panel]):
            yield _Page(section, waiting, capacity(waiting))
            waiting = []
        waiting.append(panel)
    if waiting:
        yield _Page(section, waiting, capacity(waiting))


def _drawn(page: _Page, title: str, paper: tuple[float, float], number: str) -> Drawing:
    width, height = paper[0] - 2 * _MARGIN, paper[1] - 2 * _MARGIN
    rules = " ".join(dict.fromkeys(sentence for panel in page.panels for sentence in panel.rules))
    top = _TITLE_HEIGHT + (_RULES_HEIGHT if rules else _GUTTER_DOWN)
    rules_level = _TITLE_HEIGHT + _RULES_HEIGHT / 2 - 3
    body = Group(list(_panels(page, width, height - top - _FOOTER_HEIGHT)), (0, top))
    shapes = [
        *_header(title, page.section, width),
        *fitted((0, rules_level), rules, Font(9, "words", MUTED, "start"), width, 24),
        body,
        Text((width / 2, height), number, Font(9, "words", MUTED)),
    ]
    return Drawing(*paper, [Group(shapes, (_MARGIN, _MARGIN))])


def _header(title: str, section: str, width: float) -> Iterator[Element]:
    font, level = Font(11, "words", MUTED, "end"), _TITLE_HEIGHT / 2 - 2
    room = width - width_of(section, font) - 20
    yield from fitted((0, level), title, Font(21, "words-bold", anchor="start"), room, 27)
    yield Text((width, level + 3.5), section, font)
    yield Polyline([[(0, _TITLE_HEIGHT), (width, _TITLE_HEIGHT)]], Stroke(BLACK, 1))


def _panels(page: _Page, width: float, height: float) -> Iterator[Element]:
    columns, rows = LAYOUTS[page.per_page]
    step_across, step_down = (width + _GUTTER_ACROSS) / columns, (height + _GUTTER_DOWN) / rows
    room_across, room_down = step_across - _GUTTER_ACROSS, step_down - _GUTTER_DOWN
    drawings = [panel.draw(room_across, room_down) for panel in page.panels]
    # A little above the middle, where the eye expects it.
    top = (room_down - max(drawing.height for drawing in drawings)) / 4
    for position, drawing in enumerate(drawings):
        row, column = divmod(position, columns)
        left = column * step_across + (room_across - drawing.width) / 2
        yield Group(drawing.shapes, (left, top + row * step_down))
