"""Array literals, as in Python, C, Java, JavaScript, Rust, MATLAB, R or YAML."""

import re

_SIGNS = re.compile(r"""[\[\]{}()"']""")
# Few files need the others, so they are not compiled at start-up.
_ASSIGNMENT = (
    r"""^\s*+["']?[A-Za-z_][\w\s\[\]<>.,:;*&"']{0,80}?(?:=|<-|:=)\s*+"""
    r"""(?=[\w\s.!:<>&]{0,40}[\[{("'])"""
)
_BRACKET = r"[\[\]{}()]"
_BRACKET_AS_A_FIELD = r"(?:^|[,;\t]) *[\[\]{}()] *(?:$|[,;\t])"
_BETWEEN_ROWS = r"[\]})]\s*[,;]\s*\w*!?[\[{(]|[\[{(]\s*[\[{(]"
_VALUE = r"""(?:["']?(?:-?\d{1,2}\.?0?|(?i:none|null|nil|nan?)|\S)?["']?)"""
_VALUES = rf"\s*+{_VALUE}(?:(?:\s*+[,;]\s*+|\s++){_VALUE}){{3,}}+\s*"
_STRING = r"""(["'])([^"',\s][^"']{3,}?)(?:\\n)?\1"""
_BETWEEN_STRINGS = r"[\s,;+\\]*"
_ZERO_FRACTION = r"(?<=\d)\.0?(?!\d)"
_YAML_ITEM = r"""^\s*+- (?=\[[^\]]{7}|["'][^"']{4})"""


def array_rows(text: str) -> list[str]:
    """The line's rows without the code round them, or else the line itself."""
    if not _SIGNS.search(text) or _has_a_bracket_for_a_cell(text):
        return [text]
    literal = re.sub(_ASSIGNMENT, "", re.sub(_YAML_ITEM, "", text))
    literal = literal.replace('"""', "").replace("'''", "")
    rows, code = [], ""
    for piece in re.split(_BRACKET, literal):
        if found := _rows_in(piece):
            rows.append(found)
        else:
            code += f" {piece}"
    # Brackets may also group the cells of one row, or be a slip in it.
    is_one_row = len(rows) > 1 and not re.search(_BETWEEN_ROWS, literal)
    if not rows or is_one_row or _holds_cells(code):
        return [literal if literal.strip() else text]
    return [row for found in rows for row in found]


def _has_a_bracket_for_a_cell(text: str) -> bool:
    """A slip in a table, where it must not pass for an empty field."""
    is_alone = len(re.findall(_BRACKET, text)) == 1
    return is_alone and text.count("0") < 2 and re.search(_BRACKET_AS_A_FIELD, text) is not None


def _rows_in(piece: str) -> list[str]:
    strings = [match[2] for match in re.finditer(_STRING, piece)]
    if strings and re.fullmatch(_BETWEEN_STRINGS, re.sub(_STRING, "", piece)):
        return strings
    if not (re.fullmatch(_VALUES, piece) and re.search(r"[\w.]", piece)):
        return []
    if "." in piece and re.search(r"(?<!\d)\.", piece):
        return [piece]
    piece = re.sub(_ZERO_FRACTION, "", piece)
    # In MATLAB, a semicolon ends a row.
    rows = [row for row in piece.split(";") if row.strip()]
    return rows if all(re.fullmatch(_VALUES, row.strip()) for row in rows) else [piece]


def _holds_cells(code: str) -> bool:
    """Code has names and at most sizes, such as `reshape(9, 9)`."""
    return not re.search(r"[A-Za-z]{3}", code) and re.search(r"[\w.]", code.strip(" c")) is not None
