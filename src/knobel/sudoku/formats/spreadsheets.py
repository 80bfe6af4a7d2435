"""Spreadsheets: xlsx, ods and xls. Every visible sheet is searched like a CSV file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from knobel.errors import KnobelError, Place
from knobel.files.sources import MAX_BYTES, document_too_large
from knobel.messages import _
from knobel.sudoku.formats.raw_grid import RawGrid
from knobel.sudoku.formats.text.grid_finder import GridFinder
from knobel.sudoku.formats.text.rows import Row, normalise, table_row

_MAX_SHEET_CELLS = 5_000_000

# calamine reads these as empty, which would turn a clue into a blank unnoticed.
_LOST_VALUE = re.compile(
    rb"""<c\b[^<>]*\bt="e"[^<>]*>|<c\b[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v\s*/>|<v></v>)?</c>"""
)


def spreadsheet_drafts(content: bytes, place: Place) -> Iterator[RawGrid | KnobelError]:
    try:
        if content.startswith(b"PK"):
            _check_archive(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for metadata in workbook.sheets_metadata:
            if metadata.visible == SheetVisibleEnum.Visible:
                sheet_place = place._replace(sheet=metadata.name)
                rows = _rows(workbook.get_sheet_by_name(metadata.name), sheet_place)
                yield from GridFinder(sheet_place, open_ended=True).find(rows)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        cause = _("This is not a spreadsheet that can be read ({reason}).")
        raise KnobelError(cause.format(reason=error)) from None


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise document_too_large()
        for name in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                continue
            for lost in _LOST_VALUE.finditer(archive.read(name)):
                # A formula whose result is the empty text is a real blank.
                if b't="str"' not in lost[0]:
                    address = re.search(rb'\br="(\w+)"', lost[0])
                    cause = _("Cell {address} holds an error, or a formula without its result.")
                    raise KnobelError(cause.format(address=address[1].decode() if address else "?"))


def _rows(sheet: CalamineSheet, place: Place) -> Iterator[Row]:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > _MAX_SHEET_CELLS:
        cause = _("The sheet spans more than the limit of {limit} cells.")
        raise KnobelError(cause.format(limit=_MAX_SHEET_CELLS), place)
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        yield table_row(number, [normalise(str(value)) for value in values])
