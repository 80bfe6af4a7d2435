"""The `knobel` command. It parses, calls the library and prints; it holds no rule of a puzzle."""

import gc
import sys
from itertools import pairwise
from typing import NoReturn

from knobel.cli.report import Exit
from knobel.cli.streams import prepare_streams
from knobel.messages import LANGUAGES, set_language

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> NoReturn:
    # A batch keeps thousands of objects alive for a moment. Scanning them is wasted time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    prepare_streams()
    status = run(sys.argv[1:])
    # Spares Python a last search for garbage among all that was imported.
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    # Help texts are translated as the commands are imported, which is before click sees --lang.
    set_language(_language_in(arguments))
    try:
        from knobel.cli.root import invoke

        return invoke(arguments)
    except KeyboardInterrupt:
        return Exit.INTERRUPTED


def _language_in(arguments: list[str]) -> str | None:
    words = [word for argument in arguments for word in argument.split("=", 1)]
    chosen = [value for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in LANGUAGES else None
