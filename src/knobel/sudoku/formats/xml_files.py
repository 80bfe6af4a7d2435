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

# Fields for each cell, by version, in OpenSudoku's long form. The value is the first, and the
# last is 1 where the player may edit the cell.
_FIELDS_PER_CELL = {"1": 3, "2": 3, "3": 3, "4": 4, "5": 5}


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
    data = game.get("data", "").strip()
    long_form = re.fullmatch(r"version: ([1-5])\s*(.*)\|", data, re.DOTALL)
    if not long_form:
        return json_drafts(list("".join(data.split())), place, symbols)
    fields, step = long_form[2].split("|"), _FIELDS_PER_CELL[long_form[1]]
    pairs = zip(fields[::step], fields[step - 1 :: step], strict=False)
    givens = [value if editable == "0" else "0" for value, editable in pairs]
    return json_drafts(givens, place, symbols)
