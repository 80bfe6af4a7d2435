"""Pictures and PDFs as pixels. Only this module imports without the `pictures` extra."""

import re
import sys
from importlib.util import find_spec

from knobel.errors import KnobelError
from knobel.messages import _

MAX_MIB = 128
MAX_MEGAPIXELS = 100
MAX_PAGES = 1000

# Viewers accept other bytes before a PDF's header, such as a byte order mark or a mail's head.
PDF_HEADER = re.compile(rb"\s{0,8}%PDF-|.{1,1024}?%PDF-\d\.\d\s*[\r\n](%|\d+ \d+ obj)", re.DOTALL)

_LIBRARIES = ("PIL", "cv2", "pypdfium2")

# Where a format's name could open a text, the bytes after it must fit too.
_SIGNATURE = re.compile(
    rb"""\x89PNG
    | \xff\xd8\xff                    # JPEG
    | GIF8[79]a
    | BM .{12} [\x0c-\x7c] \0\0\0     # BMP, by the length of its header
    | RIFF .{4} WEBP
    | II[*+]\0 | MM\0[*+]             # TIFF
    | \0\0\0. ftyp (avi[fs] | hei[cx] | m[is]f1)
    """,
    re.VERBOSE | re.DOTALL,
)


def is_picture(head: bytes) -> bool:
    """Does a file that starts with these bytes hold a picture or a PDF?"""
    return bool(_SIGNATURE.match(head) or PDF_HEADER.match(head))


def require_extra() -> None:
    """Call this before importing anything that needs the `pictures` extra."""
    if sys.platform == "emscripten":
        raise KnobelError(
            _(
                "Pictures and PDFs are read only by the Knobel that is installed on a computer; "
                "here, use text, a spreadsheet or the keyboard."
            )
        )
    if not all(map(find_spec, _LIBRARIES)):
        cause = _(
            "Reading pictures and PDFs needs the extra 'pictures'. "
            "Install it in Knobel's source folder with: {command}"
        )
        raise KnobelError(cause.format(command='pip install ".[pictures]"'))
