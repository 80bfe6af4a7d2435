"""The standard streams, made to behave alike on every system."""

import errno
import io
import os
import sys


def prepare_streams() -> None:
    # Python gives None for a stream that was closed before the start.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write files and pipes in its code page, which Knobel cannot read back.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # PYTHONUNBUFFERED would cost a system call a line. Commands flush whenever they pause.
        sys.stdout.reconfigure(write_through=False, line_buffering=sys.stdout.isatty())


def is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports it as an invalid argument. For a bad name, the error would hold that name.
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def discard_unwritable_output() -> None:
    """Every later flush would fail again, down to the one that Python makes on exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
