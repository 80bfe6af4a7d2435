"""Array literals, as in Python, C, Java, JavaScript, Rust, MATLAB, R or YAML."""

import re

_SIGNS = re.compile(r"""[\[\]{}()"']""")
_ASSIGNMENT = re.compile(
    r"""^\s*+["']?[A-Za-z_][\w\s\[\]<>.,:;*&"']{0,80}?(?:=|<-|:=)\s*+(?=[\w\s.!:<>&]{0,40}[\[{("'])"""
)
_BRACKET = re.compile(r"[\[\]{}()]")
_BRACKET_AS_A_FIELD = re.compile(r"(?:^|[,;\t]) *[\[\]{}()] *(?:$|[,;\t])")
_BETWEEN_ROWS = re.compile(r"[\]})]\s*[,;]\s*\w*!?[\[{(]|[\[{(]\s*[\[{(]")
_VALUE = r"""(?:["']?(?:-?\d{1,2}\.?0?|(?i:none|null|nil|nan?)|\S)?["']?)"""
_VALUES = re.compile(rf"\s*+{_VALUE}(?:(?:\s*+[,;]\s*+|\s++){_VALUE}){{3,}}+\s*")
_STRING = re.compile(r"""(["'])([^"',\s][^"']{3,}?)(?:\\n)?\1""")
_BETWEEN_STRINGS = re.compile(r"[\s,;+\\]*")
_ZERO_FRACTION = re.compile(r"(?<=\d)\.0?(?!\d)")
_YAML_ITEM = re.compile(r"""^\s*+- (?=\[[^\]]{7}|["'][^"']{4})""")


def array_rows(text: str) -> list[str]:
    """The line's rows without the code round them, or else the line itself."""
    if not _SIGNS.search(text) or _has_a_bracket_for_a_cell(text):
        return [text]
    literal = _ASSIGNMENT.sub("", _YAML_ITEM.sub("", text))
    literal = literal.replace('"""', "").replace("'''", "")
    rows, code = [], ""
    for piece in _BRACKET.split(literal):
        if found := _rows_in(piece):
            rows.append(found)
        else:
            code += f" {piece}"
    # Brackets may also group the cells of one row, or be a slip in it.
    is_one_row = len(rows) > 1 and not _BETWEEN_ROWS.search(literal)
    if not rows or is_one_row or _holds_cells(code):
        return [literal if literal.strip() else text]
    return [row for found in rows for row in found]


def _has_a_bracket_for_a_cell(text: str) -> bool:
    """A slip in a table, where it must not pass for an empty field."""
    is_alone = len(_BRACKET.findall(text)) == 1
    return is_alone and text.count("0") < 2 and _BRACKET_AS_A_FIELD.search(text) is not None


def _rows_in(piece: str) -> list[str]:
    strings = [match[2] for match in _STRING.finditer(piece)]
    if strings and _BETWEEN_STRINGS.fullmatch(_STRING.sub("", piece)):
        return strings
    if not (_VALUES.fullmatch(piece) and re.search(r"[\w.]", piece)):
        return []
    if "." in piece and re.search(r"(?<!\d)\.", piece):
        return [piece]
    piece = _ZERO_FRACTION.sub("", piece)
    # In MATLAB, a semicolon ends a row.
    rows = [row for row in piece.split(";") if row.strip()]
    return rows if all(_VALUES.fullmatch(row.strip()) for row in rows) else [piece]


def _holds_cells(code: str) -> bool:
    """Code has names and at most sizes, such as `reshape(9, 9)`."""
    return not re.search(r"[A-Za-z]{3}", code) and re.search(r"[\w.]", code.strip(" c")) is not None
