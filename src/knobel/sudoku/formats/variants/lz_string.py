"""lz-string's Base64 form, in which f-puzzles packs a link. No package for it ships a wheel.

It is LZW over UTF-16 code units. Codes grow in width, and go out with their lowest bit first.
"""

from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

_BASE64 = ascii_uppercase + ascii_lowercase + digits + "+/"
# The first codes announce a new character of 8 or 16 bits, or the end.
_NARROW, _WIDE, _END = range(3)
_MAX_CHARACTERS = 2**22


def decompressed(packed: str) -> str:
    """Raises ValueError if the text is damaged, or unpacks to too much."""
    stream = (int(bit) for char in packed.rstrip("=") for bit in f"{_BASE64.index(char):06b}")
    words, parts, length = ["", "", ""], list[str](), 0
    while (code := _read(stream, _width(len(words), is_first=not parts))) != _END:
        if code in (_NARROW, _WIDE):
            words.append(chr(_read(stream, 16 if code == _WIDE else 8)))
            code = len(words) - 1
        if code > len(words) or (code == len(words) and not parts) or length > _MAX_CHARACTERS:
            raise ValueError(code)
        word = words[code] if code < len(words) else parts[-1] + parts[-1][0]
        if parts:
            words.append(parts[-1] + word[0])
        parts.append(word)
        length += len(word)
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def compressed(text: str) -> str:
    """The text must be ASCII, as `json.dumps` makes it."""
    codes: dict[str, int] = {}
    bits, next_code, start = "", _END + 1, 0
    previous = ""
    while start < len(text):
        end = start + 1
        while end < len(text) and text[start : end + 1] in codes:
            end += 1
        word, width = text[start:end], _width(next_code, is_first=not previous)
        if word in codes:
            bits += _written(codes[word], width)
        else:
            bits += _written(_NARROW, width) + _written(ord(word), 8)
            codes[word], next_code = next_code, next_code + 1
        if previous:
            codes.setdefault(previous + word[0], next_code)
            next_code += 1
        previous, start = word, end
    bits += _written(_END, _width(next_code, is_first=not previous)) + "0" * 6
    packed = "".join(_BASE64[int(bits[at : at + 6], 2)] for at in range(0, len(bits) - 5, 6))
    return packed + "=" * (-len(packed) % 4)


def _width(known_codes: int, *, is_first: bool) -> int:
    return 2 if is_first else known_codes.bit_length()


def _read(stream: Iterator[int], width: int) -> int:
    bits = list(islice(stream, width))
    if len(bits) < width:
        raise ValueError(width)
    return sum(bit << position for position, bit in enumerate(bits))


def _written(number: int, width: int) -> str:
    return f"{number:0{width}b}"[::-1]
