"""The bomb's serial number."""

import re
import unicodedata

from knobel.errors import KnobelError
from knobel.messages import _, quoted


def parse_serial(text: str) -> str:
    """Six digits and capital letters, from text in any case and with any spaces."""
    serial = "".join(unicodedata.normalize("NFKC", text).split())
    if not re.fullmatch(r"[0-9A-Za-z]{6}", serial):
        cause = _("{text} is not a serial number, which has six letters or digits.")
        raise KnobelError(cause.format(text=quoted(text)))
    return serial.upper()
