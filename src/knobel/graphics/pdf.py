"""Drawings as the pages of a vector PDF, in points, with real text in embedded fonts."""

import io
from collections.abc import Iterable
from functools import cache
from itertools import count
from threading import Lock
from typing import NamedTuple

from reportlab.lib.colors import CMYKColor, Color, HexColor
from reportlab.pdfbase.pdfdoc import PDFName
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from knobel.graphics.booklet_options import Note, NoteHandler
from knobel.graphics.elements import (
    BLACK,
    Box,
    Curve,
    Disc,
    Drawing,
    Element,
    Face,
    Group,
    Lettering,
    Point,
    Polyline,
    Stroke,
    with_lettering,
)
from knobel.graphics.typesetting import can_set, embedded_font, width_of
from knobel.messages import _, current_language, quoted

_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_ROUND = 1
# Documents share the loaded fonts, and reportlab moves a position in each while it embeds them.
_embedding = Lock()


class Bookmark(NamedTuple):
    """One of `level` 1 stands under the last one of level 0."""

    title: str
    level: int = 0


class Document:
    """The same pages give the same bytes.

    One that `is_bound` opens in spreads. With `black_only`, the printer needs no other ink.
    """

    def __init__(
        self, title: str, *, author: str = "", is_bound: bool = False, black_only: bool = False
    ) -> None:
        self._lacking: dict[str, None] = {}
        self._black_only = black_only
        self._bookmark_keys = map(str, count(1))
        # Without an initial font of ours, every page would name Helvetica, and not embed it.
        self._canvas = Canvas(
            io.BytesIO(),
            initialFontName=embedded_font("words").fontName,  # type: ignore[arg-type]
            invariant=True,
            lang=current_language(),
        )
        self._canvas.setTitle(_encodable(title))
        self._canvas.setCreator("Knobel")
        self._canvas.setAuthor(_encodable(author))
        self._canvas.setSubject("")
        if is_bound:
            self._canvas.setCatalogEntry("PageLayout", PDFName("TwoColumnRight"))

    def add_page(self, page: Drawing, bookmarks: Iterable[Bookmark] = ()) -> None:
        canvas = self._canvas
        canvas.setPageSize((page.width, page.height))
        for title, level in bookmarks:
            key = next(self._bookmark_keys)
            canvas.bookmarkPage(key)
            canvas.addOutlineEntry(_encodable(title), key, level, closed=True)
        # A PDF's y runs upwards. Negating it, unlike a mirroring transform, leaves text upright.
        canvas.translate(0, page.height)
        canvas.setLineCap(_ROUND)
        self._draw(page.shapes)
        canvas.showPage()

    def tell_of_lacking_characters(self, on_note: NoteHandler) -> None:
        if self._lacking:
            text = _("The font cannot set {text}, so question marks were printed instead.")
            on_note(Note(text.format(text=quoted("".join(self._lacking)))))

    def content(self) -> bytes:
        with _embedding:
            return bytes(self._canvas.getpdfdata())  # type: ignore[no-untyped-call]

    def _draw(self, shapes: Iterable[Element]) -> None:
        canvas = self._canvas
        for shape in with_lettering(shapes):
            outline = canvas.beginPath()
            canvas.saveState()
            match shape:
                case Polyline(runs, stroke, fill) if runs:
                    for (x, y), *others in runs:
                        outline.moveTo(x, -y)
                        for x, y in others:
                            outline.lineTo(x, -y)
                        if fill:
                            outline.close()
                    canvas.setLineJoin(_ROUND)
                    self._paint(outline, stroke, fill)
                case Curve(start, control, end, stroke):
                    outline.moveTo(start[0], -start[1])
                    outline.curveTo(*_cubic(start, control), *_cubic(end, control), end[0], -end[1])
                    self._paint(outline, stroke, None)
                case Box((x, y), width, height, stroke, fill, radius):
                    if radius:
                        outline.roundRect(x, -y - height, width, height, radius)
                    else:
                        outline.rect(x, -y - height, width, height)
                    self._paint(outline, stroke, fill)
                case Disc((x, y), radius, stroke, fill):
                    outline.circle(x, -y, radius)
                    outline.close()
                    self._paint(outline, stroke, fill)
                case Lettering():
                    self._letter(shape)
                case Group(members, (x, y), scale, angle):
                    canvas.translate(x, -y)
                    canvas.rotate(-angle)
                    canvas.scale(scale, scale)
                    self._draw(members)
            canvas.restoreState()

    def _paint(self, outline: PDFPathObject, stroke: Stroke | None, fill: str | None) -> None:
        canvas = self._canvas
        if stroke:
            canvas.setStrokeColor(self._ink(stroke.colour))
            canvas.setLineWidth(stroke.width)
            canvas.setDash(list(stroke.dashes))
        if fill:
            canvas.setFillColor(_tint_of_black(fill) if self._black_only else _colour(fill))
        canvas.drawPath(outline, stroke=bool(stroke), fill=bool(fill))

    def _letter(self, lettering: Lettering) -> None:
        font = lettering.font
        block = self._canvas.beginText()
        block.setFont(embedded_font(font.face).fontName, font.size)
        block.setFillColor(self._ink(font.colour))
        for text in lettering.texts:
            content = "".join(self._or_replacement(it, font.face) for it in text.content)
            x = text.at[0] - width_of(content, font) * _SHARE_BEFORE_ANCHOR[font.anchor]
            block.setTextOrigin(round(x, 2), round(-text.baseline, 2))
            block.textLine(content)
        self._canvas.drawText(block)

    def _ink(self, code: str) -> Color:
        """A press would break grey lines and small letters into dots, so they become solid."""
        return _tint_of_black(BLACK) if self._black_only else _colour(code)

    def _or_replacement(self, character: str, face: Face) -> str:
        if can_set(character, face):
            return character
        self._lacking[character] = None
        return "?"


@cache
def _colour(code: str) -> Color:
    return HexColor(code)


@cache
def _tint_of_black(code: str) -> Color:
    red, green, blue = _colour(code).rgb()
    return CMYKColor(0, 0, 0, round(1 - 0.3 * red - 0.59 * green - 0.11 * blue, 2))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _cubic(end: Point, control: Point) -> Point:
    """The control point beside `end` with which a cubic curve equals the quadratic one."""
    return (end[0] + 2 * control[0]) / 3, -(end[1] + 2 * control[1]) / 3
