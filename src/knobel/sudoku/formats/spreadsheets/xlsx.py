"""Excel's workbooks since 2007."""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook

from knobel.sudoku.formats.spreadsheets import Cells, Sheet, check_cell_count

_STRICT_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


def visible_sheets(archive: ZipFile) -> Iterator[Sheet]:
    content = _without_styles(archive)
    # openpyxl gives either the formulas or their results.
    results, formulas = (_workbook(content, data_only=choice) for choice in (True, False))
    for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            yield Sheet(sheet.title, _rows(sheet, twin))


def _without_styles(archive: ZipFile) -> bytes:
    """openpyxl refuses many programs' styles, and with them it would turn numbers into dates."""
    with ZipFile(content := io.BytesIO(), "w") as copy:
        for name in set(archive.namelist()) - {"xl/styles.xml"}:
            part = archive.read(name)
            for strict, usual in _STRICT_NAMESPACES.items():
                part = part.replace(strict, usual)
            copy.writestr(name, part)
    return content.getvalue()


def _workbook(content: bytes, *, data_only: bool) -> Workbook:
    with warnings.catch_warnings(action="ignore"):
        return load_workbook(
            io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False
        )


def _rows(results: Any, formulas: Any) -> Iterator[tuple[int, Cells]]:
    # The size that a sheet states is often wrong.
    results.reset_dimensions()
    formulas.reset_dimensions()
    spanned = 0
    for number, (row, twins) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        spanned += len(row) or 1
        check_cell_count(spanned)
        cells: Cells = {}
        for column, (cell, twin) in enumerate(zip(row, twins, strict=True)):
            # The type "str" without a value is a formula whose result is the empty text.
            lacks_result = twin.data_type == "f" and cell.value is None and cell.data_type != "str"
            if lacks_result or cell.data_type == "e":
                cells[column] = None
            elif cell.value is not None:
                cells[column] = str(cell.value)
        yield number, cells
