"""What stands beside a grid on the same lines: quotation marks of a mail, and remarks."""

import re
from itertools import pairwise

from knobel.sudoku.formats.text.rows import BLANK_MARKS, is_cell

_QUOTED = re.compile(r"^(?:> ?)++(?<!>(?=[,;\t]))")
_SPELLED_LABEL = re.compile(r"^\s*(?:ROW|ZEILE|REIHE) ?(\w{1,2})\b:?")
_OTHER_BARS = re.compile(r"(?<= )[!:](?= )")
_FRAME_RULE = re.compile(r"\s*([+=*.:'][-=][-=+.:'|]{4,}[-=][+=*.:'])(?!\S)")
_INNER_RULE = re.compile(r"\s*-[-+|]{7,}-(?=  )")
_REMARK = re.compile(r"(?<=[^\s|])  +(?:<-+ *)?\(?([^\W\d_]{3,20})(?![^\s:,)!])")


class Margins:
    """Takes the normalised lines of one file. A frame's last rule shows where its rows end."""

    def __init__(self) -> None:
        self._frame = range(0)

    def removed(self, text: str) -> str:
        text = _SPELLED_LABEL.sub(r"\1: ", _QUOTED.sub("", text))
        if rule := _FRAME_RULE.match(text):
            self._frame = range(*rule.span(1))
            return rule[0]
        if rule := _INNER_RULE.match(text):
            return rule[0]
        # A single one is more likely a slip.
        if len(_OTHER_BARS.findall(text)) > 1:
            text = _OTHER_BARS.sub("|", text)
        if self._has_text_beside_the_frame(text):
            return text[: self._frame.stop]
        return _without_a_remark(_up_to_the_last_bar(text))

    def _has_text_beside_the_frame(self, text: str) -> bool:
        frame = self._frame
        if not frame or text[frame.start : frame.start + 1] + text[frame[-1] :][:2] != "|| ":
            return False
        # One more bar closes a cell too many. Two are a panel, and more are another grid.
        return text.count("|", frame.stop) in (0, 2)


def _up_to_the_last_bar(text: str) -> str:
    if text.count("|") < 3:
        return text
    before, *stacks, after = text.split("|")
    opens_with_a_bar = is_cell(before.strip() or ".") and len(stacks[0]) > len(before) + 1
    # The last stack may lack its closing bar, and its blanks may be spaces.
    is_stack = len(after.rstrip()) <= len(stacks[0]) and (
        not before.strip() or _word_pattern(after) == _word_pattern(stacks[0])
    )
    is_remark = opens_with_a_bar and not is_stack and not _goes_on_like(stacks[0], after)
    return text[: -len(after)] if is_remark else text


def _goes_on_like(stack: str, text: str) -> bool:
    """Is the text cells, spaced as those of the stack? A table beside the grid is not."""
    are_cells = all(it in BLANK_MARKS or (it.isalnum() and is_cell(it)) for it in text.split())
    # Beside the wide cells of the shell's board, a lone number counts the row's free cells.
    is_count = text.strip().isdecimal() and _pitches(stack) == {3}
    return are_cells and not is_count and _pitches(text) <= _pitches(stack)


def _pitches(text: str) -> set[int]:
    ends = (word.end() for word in re.finditer(r"\S+", text))
    return {second - first for first, second in pairwise(ends)}


def _word_pattern(text: str) -> list[bool]:
    return [is_cell(word) for word in text.split()]


def _without_a_remark(text: str) -> str:
    """A word after a wide gap, which is neither a cell nor as long as the row's groups."""
    for remark in _REMARK.finditer(text):
        row = text[: remark.start()]
        lengths = {len(word) for word in row.replace("|", " ").split()}
        if len(row) > 6 and len(remark[1]) not in lengths and not is_cell(remark[1]):
            return row
    return text
