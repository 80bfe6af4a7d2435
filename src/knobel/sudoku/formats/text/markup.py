"""Markdown, forum tags and LaTeX round the cells of a line."""

import re
from collections.abc import Iterable, Iterator

from knobel.files.sources import TextLine

_SIGNS = re.compile(r"[`\\&<\[*]|__|~~")
# Few files need the others, so they are not compiled at start-up.
_TAG = (
    r"(?i)\[/?(?:b|i|u|code|pre|tt|quote|color|font|size)(?:=[^\]]*)?\](?=.{0,1400}?\[/)|\[/[a-z]{1,5}\]"
    r"|^\[(?:code|pre)\]|</?(?:b|i|u|em|strong|code|pre|tt|br|span|font)\b[^<>]*>"
)
_INLINE_CODE = r"(?<!`)`++([^`]++)`+"
_EMPHASIS = r"(\*{1,3}|_{1,2})([^\W_](?:[^*_]*[^\W_])?|\.)\1"
_EMPHASISED_WORDS = rf"(?<![^\s|,])(?!\S{{4}}(?:\s|$)){_EMPHASIS}(?![^\s|,])"

# With their first argument, these commands print nothing. Any other prints its last argument.
_LATEX_LAYOUT = (
    r"\\(?:cline|cmidrule|cellcolor|rowcolor|color|textcolor|hhline|Xhline|noalign|[hv]?phantom"
    r"|hspace|vspace)\*?(?:\[[^\]]*\])?\{[^{}]*\}|\\multicolumn\{1\}\{[^{}]*\}"
    r"|\\begin\{\w+\*?\}(?:\[\w+\])?(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})?|\\end\{\w+\*?\}"
)
_LATEX_COMMAND = (
    r"\\[A-Za-z]+(?=\{)|\\[,;: ]|[{}$~]|%.*|\\(?:bf|it|rm|sf|tt|[a-z]*(?:line|rule|series|shape"
    r"|family|size|quad)|[Ll]arge|LARGE|[Hh]uge|small|tiny|strut|centering)\b"
)
_LATEX_ROW_END = r"\\\\(?:\[[^\]]*\])?|\\tabularnewline"
_LATEX_RULES = r"(?:\s*\\(?:[a-z]*line|[a-z]*rule|noalign|Xhline)(?:\{.*?\}(?!\}))?+)++\s*"


def without_markup(text: str) -> str:
    if not _SIGNS.search(text):
        return text
    text = re.sub(_INLINE_CODE, r"\1", re.sub(_TAG, "", text))
    # Stars and underscores may be the blanks, unless something else is.
    has_other_blanks = "." in text or text.count("0") > 2
    plain = re.sub(_EMPHASIS if has_other_blanks else _EMPHASISED_WORDS, r"\2", text)
    is_emphasis = not re.search(r"[*_]", plain) and (has_other_blanks or _is_spaced(plain))
    return plain if is_emphasis else text


def _is_spaced(text: str) -> bool:
    """Is each cell a word of its own? Groups such as `*5* *3*` leave too few."""
    words = text.replace("|", " ").split()
    return (len(words) >= 4 or text.count("|") > 6) and all(len(word) <= 2 for word in words)


def without_latex(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The rows of LaTeX's tables get tabs between their cells."""
    in_sudoku = False
    for line in lines:
        text = line.text
        if "\\" in text and "{sudoku" in text:
            in_sudoku = "\\begin{sudoku" in text
        if in_sudoku and text.lstrip().startswith("|"):
            # The sudoku package ends each row with a bar and a dot.
            yield TextLine(line.number, _tabbed(text.strip()[1:].rpartition("|")[0], "|"))
        elif text.count("&") >= 3 and "://" not in text:
            rows = re.split(_LATEX_ROW_END, re.sub(_LATEX_LAYOUT, "", text))
            yield from (TextLine(line.number, _tabbed(row, "&")) for row in rows if "&" in row)
        elif not ("\\" in text and re.fullmatch(_LATEX_RULES, text)):
            yield line


def _tabbed(row: str, separator: str) -> str:
    fields = re.sub(_LATEX_COMMAND, "", row.replace("\\cdot", ".")).split(separator)
    return "\t".join(field.strip() for field in fields)
