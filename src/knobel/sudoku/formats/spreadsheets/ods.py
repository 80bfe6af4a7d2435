"""OpenDocument spreadsheets, in which equal rows and cells are stored once, with a count."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from knobel.sudoku.formats.spreadsheets import Cells, Sheet, check_cell_count

_OFFICE, _STYLE, _TABLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table")
)
_RESULT_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_MAX_COLUMNS = 16_384


def visible_sheets(archive: ZipFile) -> Iterator[Sheet]:
    root = fromstring(archive.read("content.xml"))
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    for table in root.iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden_styles:
            yield Sheet(table.get(f"{_TABLE}name", ""), _rows(table))


def _rows(table: Element) -> Iterator[tuple[int, Cells]]:
    number, filled = 1, 0
    for row in table.iter(f"{_TABLE}table-row"):
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if cells := _cells(row):
            filled += repeats * len(cells)
            check_cell_count(filled)
            yield from ((number + copy, cells) for copy in range(repeats))
        number += repeats


def _cells(row: Element) -> Cells:
    cells: Cells = {}
    column = 0
    for cell in row:
        end = column + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if (text := _text(cell)) != "":
            cells |= dict.fromkeys(range(column, min(end, _MAX_COLUMNS)), text)
        column = end
    return cells


def _text(cell: Element) -> str | None:
    # A comment's paragraphs lie deeper.
    shown = " ".join("".join(paragraph.itertext()) for paragraph in cell.findall("{*}p"))
    text = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}string-value") or shown
    if cell.get(f"{_TABLE}formula") is None:
        return text
    has_result = text or cell.get(f"{_OFFICE}value-type") == "string" or len(cell)
    is_error = cell.get(_RESULT_TYPE) == "error" or shown.startswith(("#", "Err:"))
    return text if has_result and not is_error else None
