"""XML: OpenSudoku's collections, and the records inside Knobel's own SVG."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from knobel.errors import KnobelError, Place
from knobel.files.json_values import json_values
from knobel.files.sources import TextLine, whole_text
from knobel.messages import _
from knobel.sudoku.alphabets import Alphabet
from knobel.sudoku.formats.raw_grid import RawGrid
from knobel.sudoku.formats.records import json_drafts

_OPENSUDOKU_CELLS = 81


def markup_drafts(
    lines: Iterator[TextLine], place: Place, symbols: Alphabet | None
) -> Iterator[RawGrid | KnobelError]:
    text = whole_text(lines)
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        skipped_lines = text[: len(text) - len(text.lstrip())].count("\n")
        cause = _("This is not valid XML ({reason}).").format(reason=str(error).split(":")[0])
        raise KnobelError(cause, place.on_line(error.position[0] + skipped_lines)) from None
    except DefusedXmlException:
        raise KnobelError(_("XML that declares entities is not read.")) from None
    if root.tag == "opensudoku":
        for number, game in enumerate(root.iter("game"), 1):
            yield from _game(game, place._replace(entry=number), symbols)
    elif metadata := root.findtext("{*}metadata[@id='knobel']", "").strip():
        records = (TextLine(number, text) for number, text in enumerate(metadata.split("\n"), 1))
        for number, value in enumerate(json_values(records, place), 1):
            if isinstance(value, KnobelError):
                raise value
            yield from json_drafts(value[0], place._replace(entry=number), symbols)
    else:
        raise KnobelError(_("Of XML files, only OpenSudoku's and Knobel's own SVG are read."))


def _game(game: Element, place: Place, symbols: Alphabet | None) -> Iterator[RawGrid | KnobelError]:
    data = (game.get("data") or game.get("cells_data", "")).strip()
    long_form = re.fullmatch(r"version: \d+\s*(.*)", data, re.DOTALL)
    if not long_form:
        return json_drafts(list("".join(data.split())), place, symbols)
    # The app skips empty fields, and some versions write one after a note.
    fields = long_form[1].replace("|", " ").split()
    # Each version has more fields a cell. The first is the value, and the last is 0 for a clue.
    step, surplus = divmod(len(fields), _OPENSUDOKU_CELLS)
    if surplus or step < 3 or not {"0", "1"}.issuperset(fields[step - 1 :: step]):
        return iter([KnobelError(_("The cells of this OpenSudoku game are damaged."), place)])
    pairs = zip(fields[::step], fields[step - 1 :: step], strict=True)
    givens = [value if editable == "0" else "0" for value, editable in pairs]
    return json_drafts(givens, place, symbols)
