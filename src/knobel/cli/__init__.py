"""The `knobel` command. It parses, calls the library and prints; it holds no rule of a puzzle."""

import gc
import io
import os
import sys
from itertools import pairwise
from typing import NoReturn

from knobel.messages import LANGUAGES, set_language

_INTERRUPTED = 130
_BROKEN_PIPE = 141
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> NoReturn:
    # A batch keeps thousands of objects alive for a moment. Scanning them is wasted time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Python gives None for a stream that was closed before the start.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # PYTHONUNBUFFERED would cost a system call a line. Commands flush whenever they pause.
        sys.stdout.reconfigure(write_through=False, line_buffering=sys.stdout.isatty())
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    # Help texts are translated as the commands are imported, which is before click sees --lang.
    set_language(_language_in(arguments))
    try:
        from knobel.cli.root import invoke

        return invoke(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE


def _language_in(arguments: list[str]) -> str | None:
    words = [word for argument in arguments for word in argument.split("=", 1)]
    chosen = [value for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1] if chosen and chosen[-1] in LANGUAGES else None
