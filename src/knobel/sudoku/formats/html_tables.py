"""Web pages as lines of text, in which the cells of a table's row have tabs between them."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from knobel.files.sources import TextLine

_MAX_NESTING = 50
_MIN_LINES_OF_A_GRID = 4
_WITHOUT_END_TAG = ("input", "img", "br", "hr")
_UNSEEN = ("script", "style", "select")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BLOCKS = re.compile(r"br|p|div|pre|li|h[1-6r]|title|textarea|caption|body")
# The attribute that a browser shows in place of content.
_SHOWN_ATTRIBUTES = {"input": "value", "img": "alt"}


@dataclass
class _Cell:
    text: list[TextLine] = field(default_factory=list)
    tables: list[list["_Row"]] = field(default_factory=list)


@dataclass
class _Row:
    line: int
    cells: list[_Cell] = field(default_factory=list)


def html_lines(text: str) -> list[TextLine]:
    page = _Page()
    page.feed(text)
    page.close()
    return page.lines()


class _Page(HTMLParser):
    """End tags of rows and cells are optional in HTML, so only their start tags count."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[TextLine] = []
        self._text: list[TextLine] = []
        self._open_tables: list[list[_Row]] = []
        self._unseen: str | None = None
        # The open elements from a hidden one inwards, such as a cell's solution.
        self._hidden: list[str] = []

    def lines(self) -> list[TextLine]:
        while self._open_tables:
            self.handle_endtag("table")
        return self._lines + _joined(self._text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        table = self._open_tables[-1] if self._open_tables else None
        attributes = dict(attrs)
        self._note_hidden(tag, attributes)
        if tag == "table" and len(self._open_tables) < _MAX_NESTING:
            self._open_tables.append([])
        elif table is not None and tag in ("tr", "td", "th"):
            if tag == "tr" or not table:
                table.append(_Row(self.getpos()[0]))
            table[-1].cells += [_Cell()] if tag != "tr" else []
        elif tag in _UNSEEN:
            self._unseen = tag
        elif tag in _SHOWN_ATTRIBUTES and attributes.get("type") != "hidden":
            self.handle_data(attributes.get(_SHOWN_ATTRIBUTES[tag]) or "")
        elif _BLOCKS.fullmatch(tag):
            self.handle_data("\n")
        if tag in _WITHOUT_END_TAG and self._hidden:
            self._hidden.pop()

    def _note_hidden(self, tag: str, attributes: dict[str, str | None]) -> None:
        if tag in ("table", "tr", "td", "th"):
            self._hidden = []
        is_hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or "")
        if self._hidden or (is_hidden and (self._cell() or tag in ("td", "th"))):
            self._hidden.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "table":
            self._hidden = []
        while tag in self._hidden and self._hidden.pop() != tag:
            continue
        if tag == self._unseen:
            self._unseen = None
        elif tag == "table" and self._open_tables:
            table = self._open_tables.pop()
            if cell := self._cell():
                cell.tables.append(table)
            else:
                self._lines += _joined(self._text) + _table_lines(table)
                self._text = []
        elif _BLOCKS.fullmatch(tag):
            self.handle_data("\n")

    def handle_data(self, data: str) -> None:
        if not (self._unseen or self._hidden):
            cell = self._cell()
            (cell.text if cell else self._text).append(TextLine(self.getpos()[0], data))

    def _cell(self) -> _Cell | None:
        table = self._open_tables[-1] if self._open_tables else None
        return table[-1].cells[-1] if table and table[-1].cells else None


def _joined(pieces: list[TextLine]) -> list[TextLine]:
    lines: list[TextLine] = []
    parts: list[str] = []
    start = 0
    for number, text in pieces:
        for offset, part in enumerate(text.split("\n")):
            if offset:
                lines.append(TextLine(start, "".join(parts)))
                parts = []
            start = start if any(parts) else number + offset
            parts.append(part)
    return [line for line in [*lines, TextLine(start, "".join(parts))] if line.text.strip()]


def _table_lines(table: list[_Row]) -> list[TextLine]:
    """A line of prose at its end keeps the table apart from the next."""
    lines = [line for row in table for line in _row_lines(row)]
    return [*lines, TextLine(lines[-1].number, "end of table")] if lines else []


def _row_lines(row: _Row) -> list[TextLine]:
    inner = [table for cell in row.cells for table in cell.tables]
    texts = [_joined(cell.text) for cell in row.cells]
    if not inner and all(len(text) < _MIN_LINES_OF_A_GRID for text in texts):
        fields = (" ".join(" ".join(line.text for line in text).split()) for text in texts)
        return [TextLine(row.line, "\t".join(fields))]
    if len(inner) == len(row.cells) > 1 and len({len(table) for table in inner}) == 1:
        # Each box of the grid is a table of its own.
        return [
            line
            for rows in zip(*inner, strict=True)
            for line in _row_lines(_Row(rows[0].line, [it for its in rows for it in its.cells]))
        ]
    # This table only lays out the page.
    return [line for lines in [*texts, *map(_table_lines, inner)] for line in lines]
