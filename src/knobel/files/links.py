"""Share links: a record in an address's fragment, which a browser sends to no server.

    BASE#/sudoku/link/1.eNq...

After the version comes the record as JSON, compressed by zlib and written in URL-safe base64.
zlib's checksum tells a damaged link from a whole one. Links are stored data: they are printed on
paper, so every version must keep opening.
"""

import json
import re
import zlib
from base64 import b64decode, urlsafe_b64encode
from typing import Any, Literal

from knobel.errors import KnobelError
from knobel.messages import _, quoted

Section = Literal["sudoku", "maze"]

# `knobel serve` takes it if it is free, so that links, bookmarks and open tabs outlive a restart.
USUAL_PORT = 8416
MAX_LINK_CHARS = 32_000
_MAX_RECORD_BYTES = 2**20
_VERSION = "1"

# Some mail programs escape the "#".
_LINK = re.compile(r"(?:#|%23)/(sudoku|maze)/link/([^\s\"'<>()\[\]]*)")
_BASE = re.compile(r"(https?://[^\s/#?]+|file://)[^\s#]*", re.IGNORECASE)


def check_base(base: str | None) -> str:
    """The address of the app that a link is to open. By default it is `knobel serve`'s."""
    if base is None:
        return f"http://127.0.0.1:{USUAL_PORT}/"
    address = base.strip().partition("#")[0]
    if not (_BASE.fullmatch(address) and address.isprintable()):
        cause = _("{text} is not a web address such as https://example.org/knobel/.")
        raise KnobelError(cause.format(text=quoted(base)))
    return address


def make_link(section: Section, record: dict[str, Any], base: str | None) -> str:
    content = json.dumps(record, separators=(",", ":")).encode()
    payload = urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    if len(payload) > MAX_LINK_CHARS or len(content) > _MAX_RECORD_BYTES:
        raise KnobelError(_("This is too large for a link. Share it as a file instead."))
    return f"{check_base(base)}#/{section}/link/{_VERSION}.{payload}"


def has_link(text: str) -> bool:
    return "/link/" in text and _LINK.search(text) is not None


def linked_records(section: Section, text: str) -> list[dict[str, Any]]:
    """The record of each link in a line of text."""
    records = []
    for found_section, tail in _LINK.findall(text):
        if found_section != section:
            raise KnobelError(
                _("This link holds a maze, not a Sudoku.")
                if found_section == "maze"
                else _("This link holds a Sudoku, not a maze.")
            )
        # A sentence's punctuation may follow the link.
        version, _dot, payload = tail.rstrip(".,;:!?").partition(".")
        if version != _VERSION and version.isdecimal() and payload:
            raise KnobelError(_("This link was made by a newer Knobel. Update Knobel to open it."))
        if version != _VERSION:
            raise damaged_link()
        records.append(_unpacked(payload))
    return records


def damaged_link() -> KnobelError:
    return KnobelError(_("This link is damaged or incomplete. Copy all of it, on one line."))


def _unpacked(payload: str) -> dict[str, Any]:
    too_large = KnobelError(_("This link holds more than any puzzle needs, so it was not opened."))
    if len(payload) > MAX_LINK_CHARS:
        raise too_large
    inflater = zlib.decompressobj()
    try:
        packed = b64decode(payload + "=" * (-len(payload) % 4), b"-_", validate=True)
        content = inflater.decompress(packed, _MAX_RECORD_BYTES + 1)
        record = json.loads(content) if inflater.eof else None
    except (ValueError, zlib.error, RecursionError):
        raise damaged_link() from None
    if len(content) > _MAX_RECORD_BYTES:
        raise too_large
    if not isinstance(record, dict) or inflater.unused_data:
        raise damaged_link()
    return record
