"""What stands beside a grid on the same lines: quotation marks of a mail, and remarks."""

import re

from knobel.sudoku.formats.text.rows import is_cell

_QUOTED = re.compile(r"^(?:> ?)+")
_SPELLED_LABEL = re.compile(r"^\s*(?:ROW|ZEILE|REIHE) ?(\w{1,2})\b:?")
_OTHER_BARS = re.compile(r"(?<= )[!:](?= )")
_RULE_BEFORE_A_REMARK = re.compile(r"^(\s*\+[-=+]{6,}\+)  .*")


def without_margins(text: str) -> str:
    """Takes normalised text."""
    text = _SPELLED_LABEL.sub(r"\1: ", _QUOTED.sub("", text))
    text = _RULE_BEFORE_A_REMARK.sub(r"\1", text)
    # A single one is more likely a slip.
    if len(_OTHER_BARS.findall(text)) > 1:
        text = _OTHER_BARS.sub("|", text)
    if text.count("|") < 3:
        return text
    before, *stacks, after = text.split("|")
    opens_with_a_bar = is_cell(before.strip() or ".") and len(stacks[0]) > len(before) + 1
    # The last stack may lack its closing bar, and its blanks may be spaces.
    is_stack = len(after.rstrip()) <= len(stacks[0]) and (
        not before.strip() or _word_pattern(after) == _word_pattern(stacks[0])
    )
    return text[: -len(after)] if after and opens_with_a_bar and not is_stack else text


def _word_pattern(text: str) -> list[bool]:
    return [is_cell(word) for word in text.split()]
