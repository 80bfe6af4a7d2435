"""Text files: comments, sections and one-line puzzles, around the search for grids."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from knobel.errors import KnobelError, Place
from knobel.files.sources import TextLine
from knobel.messages import _
from knobel.sudoku.alphabets import Alphabet, parse_alphabet
from knobel.sudoku.formats import solo
from knobel.sudoku.formats.raw_grid import SETTING_KEYS, RawGrid
from knobel.sudoku.formats.text.grid_finder import GridFinder
from knobel.sudoku.formats.text.margins import without_margins
from knobel.sudoku.formats.text.rows import Kind, Row, cut_line, normalise
from knobel.sudoku.formats.text.space_blanks import with_space_blanks
from knobel.sudoku.shape import grid_too_large, size_for_cells

# Far more than the largest grid takes on one line, and little enough to examine quickly.
_MAX_EXAMINED_CHARS = 20_000

_COMMENT = re.compile(r"\s*(?:#|//|%|```)")
_SETTING = re.compile(rf"\s*#\s*({'|'.join(SETTING_KEYS)})\s*:(.*)", re.IGNORECASE)
_SECTION = re.compile(r"\s*\[([A-Za-z ]{4,30})\]\s*")
_SECTIONS_OF_PLAY = ("state", "pencilmarks", "colours", "colors", "solution")
_PLAIN_PUZZLE = re.compile(r"[0-9A-Za-z.]{64,1296}")
_LONG_WORD = re.compile(r"""(?:^|(?<=[\s,;:="']))[^\s,;:="'|/]{60,}""")


def text_drafts(
    lines: Iterable[TextLine], place: Place, symbols: Alphabet | None
) -> Iterator[RawGrid | KnobelError]:
    return GridFinder(place).find(with_space_blanks(_rows(lines, place, symbols)))


def plain_puzzle(text: str) -> str | None:
    """The cells, if the line is a whole puzzle of one character a cell, and at most a remark."""
    first_field = text.partition("\t")[0]
    if _PLAIN_PUZZLE.fullmatch(first_field) and size_for_cells(len(first_field)):
        return first_field.upper()
    return None


def _rows(lines: Iterable[TextLine], place: Place, symbols: Alphabet | None) -> Iterator[Row]:
    known = symbols or ()
    in_play_section = False
    for number, text in lines:
        if cells := plain_puzzle(text):
            if not in_play_section:
                yield Row(number, Kind.CELLS, cells)
        elif section := _SECTION.fullmatch(text):
            in_play_section = section[1].lower() in _SECTIONS_OF_PLAY
            yield Row(number, Kind.PROSE)
        elif _COMMENT.match(text):
            setting = _setting(text)
            if setting and setting[0] == "symbols" and not symbols:
                with suppress(KnobelError):
                    known = parse_alphabet(setting[1])
            yield Row(number, Kind.GAP, setting=setting)
        elif "\0" in text:
            raise KnobelError(_("This is neither text nor a spreadsheet."), place)
        elif not in_play_section:
            yield _row(TextLine(number, text), place.on_line(number), known)


def _setting(text: str) -> tuple[str, str] | None:
    match = _SETTING.fullmatch(text)
    return (match[1].lower(), match[2].strip()) if match else None


def _row(line: TextLine, place: Place, known: Alphabet) -> Row:
    text = line.text.partition(" #")[0].partition(" //")[0]
    before_tab = text.partition("\t")[0]
    if len(before_tab.strip()) >= 16:
        text = before_tab
    if len(text) > _MAX_EXAMINED_CHARS:
        text = text.rstrip()
        if len(text) > _MAX_EXAMINED_CHARS:
            return Row(line.number, Kind.WHOLE, entry=grid_too_large().at(place))
    if entry := solo.find_game_id(text, place):
        return Row(line.number, Kind.WHOLE, entry=entry)
    text = without_margins(normalise(text))
    row = cut_line(line.number, text, known)
    # A puzzle among other fields, such as an id before it or a rating or solution after it.
    if len(text) >= 60:
        for word in _LONG_WORD.findall(text):
            if _is_whole_puzzle(word):
                return Row(line.number, Kind.CELLS, cut_line(line.number, word, known).cells)
    return row


def _is_whole_puzzle(word: str) -> bool:
    """Typos are allowed here, since a damaged puzzle has to be reported, not passed over."""
    usual = sum(char.isalnum() or char in ".*_-+?" for char in word)
    is_rule = not any(map(str.isalnum, word)) and set(word) != {"."}
    return not is_rule and 10 * usual >= 9 * len(word)
