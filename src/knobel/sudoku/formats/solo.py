"""Game IDs and save files of Solo, from Simon Tatham's puzzle collection: `2x2:f4_3_4_1f`."""

import re
from collections.abc import Iterable
from itertools import groupby
from string import ascii_lowercase

from knobel.errors import KnobelError, Place
from knobel.files.sources import TextLine
from knobel.messages import _, quoted
from knobel.sudoku.formats.raw_grid import RawGrid
from knobel.sudoku.grid import Grid
from knobel.sudoku.shape import shape_of

_GAME_ID = re.compile(
    r"(?:^|[\s#=])(?:(?P<rows>\d{1,2})x(?P<columns>\d{1,2})|\d{1,2}(?=j))"
    r"(?P<variant>[xjk]*)(?:a|[rm]d?\d|d[a-z]|[xjk])*(?P<kind>[:#])(?P<description>\w\S*)",
    re.IGNORECASE | re.ASCII,
)
SAVE_FILE_START = "SAVEFILE:41:Simon Tatham"
_MAX_SOLO_SIZE = 31
_TOKEN = re.compile(r"[0-9]{1,2}(?![0-9])|.")


def find_game_id(text: str, place: Place) -> RawGrid | KnobelError | None:
    match = _GAME_ID.search(text)
    # Not a title such as "9x9:hard".
    if not match or (match["description"].isalpha() and match.span() != (0, len(text.rstrip()))):
        return None
    try:
        return _draft(match, place)
    except KnobelError as error:
        return error.at(place)


def saved_puzzle(lines: Iterable[TextLine], place: Place) -> RawGrid | KnobelError:
    """The clues in a save file, whose records are a key, a length and a value."""
    records = {
        fields[0].strip(): TextLine(number, fields[2].strip())
        for number, text in lines
        if len(fields := text.split(":", 2)) == 3
    }
    game, parameters, description = map(records.get, ("GAME", "CPARAMS", "DESC"))
    parameters = parameters or records.get("PARAMS")
    entry = None
    if game and game.text == "Solo" and parameters and description:
        game_id = f"{parameters.text}:{description.text}"
        entry = find_game_id(game_id, place.on_line(description.number))
    cause = _("This is a save file of Simon Tatham's puzzles, but not of a game of Solo.")
    return entry or KnobelError(cause, place)


def _draft(match: re.Match[str], place: Place) -> RawGrid:
    parameters = match.string[match.start("variant") : match.start("kind")].lower()
    if set(parameters) & set("xjk"):
        raise KnobelError(_("Solo's diagonal, jigsaw and killer puzzles are not supported."))
    if match["kind"] == "#":
        raise KnobelError(_("This is a Solo seed. Copy the game ID, which has a colon, instead."))
    shape = shape_of(int(match["rows"]), int(match["columns"]))
    cells: list[str] = []
    for token in _TOKEN.findall(match["description"].lower()):
        if token in ascii_lowercase:
            cells += [""] * (ascii_lowercase.index(token) + 1)
        elif token.isdecimal() and 0 < int(token) <= shape.size:
            cells.append(str(int(token)))
        elif token != "_":
            raise KnobelError(_("{text} cannot stand in this game ID.").format(text=quoted(token)))
    if len(cells) != shape.size**2:
        cause = _("The game ID describes {count} cells instead of {needed}.")
        raise KnobelError(cause.format(count=len(cells), needed=shape.size**2))
    return RawGrid(cells, place, settings={"box": str(shape)}, numbered=True)


def game_id(grid: Grid) -> str:
    if grid.size > _MAX_SOLO_SIZE:
        cause = _("Solo takes puzzles of up to {limit} symbols, but this one has {count}.")
        raise KnobelError(cause.format(limit=_MAX_SOLO_SIZE, count=grid.size), grid.origin)
    parts = []
    for is_filled, group in groupby(grid.values, bool):
        values = list(group)
        if is_filled:
            parts.append("_".join(map(str, values)))
        else:
            whole_runs, rest = divmod(len(values) - 1, len(ascii_lowercase))
            parts.append("z" * whole_runs + ascii_lowercase[rest])
    return f"{grid.shape}:{''.join(parts)}"
