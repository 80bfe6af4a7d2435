"""The bomb's serial number."""

import re
import unicodedata
from random import Random
from string import digits

from knobel.errors import KnobelError
from knobel.messages import _, quoted

_FROM_THE_GAME = re.compile(r"(?!.*[OY])[0-9A-Z]{2}[0-9][A-Z]{2}[0-9]")
# E is twice as likely as the others.
_LETTERS = "ABCDEEFGHIJKLMNPQRSTUVWXZ"
_LOOK_ALIKES = (
    *("0ODQ", "1IL", "1T7", "2Z", "7Z", "38B", "4A", "5S", "56", "6G", "68", "9G", "08", "0C"),
    *("CG", "EF", "FP", "PR", "BR", "HMN", "MW", "KX", "IJ", "UVW", "VY", "XY"),
)
# When spelled out in English or in German.
_SOUND_ALIKES = (
    "BCDEGPTVZ3",
    "BCDEGPTW",
    "AHJK8",
    "FSX",
    "LMNR",
    "QU",
    "IY",
    "59",
    "23",
    "FV",
    "AEI",
    "GJ",
)


def parse_serial(text: str) -> str:
    """Six digits and capital letters, from text in any case and with any spaces."""
    serial = "".join(unicodedata.normalize("NFKC", text).split())
    if not re.fullmatch(r"[0-9A-Za-z]{6}", serial):
        cause = _("{text} is not a serial number, which has six letters or digits.")
        raise KnobelError(cause.format(text=quoted(text)))
    return serial.upper()


def could_be_from_the_game(serial: str) -> bool:
    return _FROM_THE_GAME.fullmatch(serial) is not None


def random_serial(rng: Random) -> str:
    either = digits + _LETTERS
    return "".join(map(rng.choice, (either, either, digits, _LETTERS, _LETTERS, digits)))


def similar_serials(serial: str) -> list[str]:
    """With one character swapped for one that looks, or else sounds, like it."""
    similar = (
        serial[:position] + other + serial[position + 1 :]
        for group in (*_LOOK_ALIKES, *_SOUND_ALIKES)
        for position, char in enumerate(serial)
        if char in group
        for other in group.replace(char, "")
    )
    return list(dict.fromkeys(similar))
