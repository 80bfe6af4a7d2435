"""The words of a dictation, and the looser ways in which people say them."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress

from knobel.errors import KnobelError
from knobel.maze.geometry.rings import BOTTOM, LEFT, MODULE_CELLS, RIGHT, SIDE_WORDS, TOP
from knobel.maze.layout import cell_names
from knobel.maze.serials import could_be_from_the_game, parse_serial, spelled_character
from knobel.messages import _, quoted

SIDE_OF = {word.upper(): side for side, word in SIDE_WORDS.items()} | {
    "UNTEN": BOTTOM,
    "RECHTS": RIGHT,
    "OBEN": TOP,
    "LINKS": LEFT,
}
KEY_OF = {"RED": 0, "YELLOW": 1, "BLUE": 2, "ROT": 0, "GELB": 1, "BLAU": 2}
RESERVED = {*SIDE_OF, *KEY_OF, "SERIAL"}
# None of the following is reserved: each can still be a cell's name.
BORDER_WORDS = {"BORDER", "RAND"}
PLAYER_WORDS = {"PLAYER", "SPIELER", "SPIELERIN", "FIGUR"}
KEYS_WORDS = {"KEYS", "SCHLÜSSEL"}
CORNER_WORDS = {"CORNER", "ECKE"}
TOUCH_WORDS = {"TOUCHES", "BERÜHRT"}
SLASH = "/"
_LOOSE_SIDES = {
    **dict.fromkeys(("DOWN", "LOWER", "BELOW", "SOUTH", "RUNTER", "UNTERE", "UNTERER"), "BOTTOM"),
    **dict.fromkeys(("UP", "UPPER", "ABOVE", "NORTH", "HOCH", "OBERE", "OBERER"), "TOP"),
    **dict.fromkeys(("EAST", "RECHTE", "RECHTER"), "RIGHT"),
    **dict.fromkeys(("WEST", "LINKE", "LINKER"), "LEFT"),
} | {word: word for word in SIDE_OF}
_FILLERS = {
    *CORNER_WORDS,
    *BORDER_WORDS,
    *TOUCH_WORDS,
    *("AND", "THE", "SIDE", "EDGE", "CELL", "UND", "DIE", "DER", "SEITE", "ZELLE"),
    *("&", "+", "-", SLASH),
}
_TWO_SIDES = re.compile("({0})({0})".format("|".join(_LOOSE_SIDES)))
_WORD = re.compile(r"[^\s,;:./|]+|[:/]")
_NAME = re.compile(r"\w[\w'+-]*")
_COMMENT = re.compile(r"(#|//|```).*")
_LONG_SERIAL_HEAD = re.compile(r"(?:SERIENNUMMER|SERIAL NUMBER)\s*:(.{6,120})")
_LONG_KEY_HEAD = re.compile(r"^(RED|YELLOW|BLUE|ROT|GELB|BLAU)(?: KEY|ER SCHLÜSSEL)(?=\s*:)")


def words_of(line: str) -> list[str]:
    """In upper case, without comments and punctuation, but with each colon and slash."""
    text = unicodedata.normalize("NFKC", _COMMENT.sub("", line)).upper().strip()
    if long_head := _LONG_SERIAL_HEAD.search(text):
        with suppress(KnobelError):
            if could_be_from_the_game(serial := parse_serial(long_head[1].rstrip(".;"))):
                text = f"{text[: long_head.start()]}SERIAL: {serial}"
    return _WORD.findall(_LONG_KEY_HEAD.sub(r"\1", text).replace("|", SLASH))


def is_name(word: str) -> bool:
    return _NAME.fullmatch(word) is not None


def checked_name(word: str) -> str:
    if word.upper() in RESERVED or not is_name(word):
        raise KnobelError(_("{name} cannot be a name in a dictation.").format(name=quoted(word)))
    return word


def is_filler(word: str) -> bool:
    return word in _FILLERS


class LooseWords:
    """Turns what people say into plain names and sides. The `names` are never reworded."""

    def __init__(self, names: Collection[str], heard: Collection[str] = ()) -> None:
        self._names = names
        letters = {word for word in (*names, *heard) if len(word) == 1}
        # Letters may be run together only where the cells' names are letters.
        is_lettered = all(len(name) == 1 for name in names) and len(names) <= MODULE_CELLS + 1
        self._letters = {*letters, *cell_names(MODULE_CELLS)} if is_lettered else set()

    def plain(self, words: Collection[str]) -> Iterator[str]:
        for word in words:
            if word in self._names or word in RESERVED:
                yield word
            elif word in _LOOSE_SIDES:
                yield _LOOSE_SIDES[word]
            elif word not in _FILLERS:
                yield from self._parts(word)

    def _parts(self, word: str) -> list[str]:
        if (letter := spelled_character(word)) and letter in self._letters:
            return [letter]
        if sides := _TWO_SIDES.fullmatch(word):
            return list(self.plain(sides.groups()))
        parts = word.split("-")
        known = (self._names, self._letters, _LOOSE_SIDES, _FILLERS)
        if parts[1:] and all(any(part in words for words in known) for part in parts):
            return list(self.plain(parts))
        return list(word) if self._letters.issuperset(word) else [word]
