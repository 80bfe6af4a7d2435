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
# NATO's alphabet, the traditional German one, the German one of 2022, and the digits.
_SPELLING_WORDS = """
    alfa alpha bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu
    anton berta bertha cäsar caesar dora emil friedrich gustav heinrich ida julius kaufmann konrad
    ludwig martha marta nordpol otto paula quelle richard samuel siegfried theodor ulrich viktor
    wilhelm xanthippe xaver ypsilon zacharias zeppelin
    aachen berlin chemnitz düsseldorf essen frankfurt goslar hamburg ingelheim jena köln leipzig
    münchen nürnberg offenbach potsdam quickborn rostock salzwedel tübingen unna völklingen
    wuppertal xanten zwickau
"""
_DIGIT_WORDS = (
    *("zero null", "one eins", "two zwei zwo", "three tree drei", "four fower vier"),
    *("five fife fünf fuenf", "six sechs", "seven sieben", "eight acht", "nine niner neun"),
)
_SPELLED = {word: word[0] for word in _SPELLING_WORDS.split()} | {
    word: str(digit) for digit, words in enumerate(_DIGIT_WORDS) for word in words.split()
}
# "K as in kilo", "K wie Kaufmann"
_EXPLAINED_LETTER = re.compile(r"\b(\w) (?:as in|for|wie) (?=\1)")
_DOUBLED = re.compile(r"\b(?:double|doppel|zweimal)[\s-]+(\w+)")


def parse_serial(text: str) -> str:
    """Six digits and capital letters, from text in any case, with any spaces or spelling words."""
    plain = unicodedata.normalize("NFKC", str(text))
    spoken = _EXPLAINED_LETTER.sub("", plain.lower()).replace("x-ray", "xray")
    words = re.split(r"[\s,;-]+", _DOUBLED.sub(r"\1 \1", spoken))
    spelled = "".join(_SPELLED.get(word, word) for word in words)
    for serial in ("".join(plain.split()), spelled):
        if re.fullmatch(r"[0-9A-Za-z]{6}", serial):
            return serial.upper()
    cause = _("{text} is not a serial number, which has six letters or digits.")
    raise KnobelError(cause.format(text=quoted(text)))


def spelled_character(word: str) -> str | None:
    """The capital letter or digit that a spelling word stands for."""
    return _SPELLED.get(word.lower(), "").upper() or None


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
