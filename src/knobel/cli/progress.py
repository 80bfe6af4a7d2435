"""A status line on the terminal, which appears once work has taken a while."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from time import monotonic

from knobel.cli.options import input_files

_SECONDS_BEFORE_SHOWING = 0.5
_SECONDS_BETWEEN_UPDATES = 0.1


@contextmanager
def status_line(describe: Callable[[], str]) -> Iterator[None]:
    """`describe` is called from another thread, so the work itself need not stop to report."""
    is_typing_input = "-" in input_files() and sys.stdin.isatty()
    if not sys.stderr.isatty() or is_typing_input:
        yield
        return
    finished = threading.Event()
    thread = threading.Thread(target=copy_context().run, args=(_show, describe, finished))
    thread.daemon = True
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _show(describe: Callable[[], str], finished: threading.Event) -> None:
    started = monotonic()
    if finished.wait(_SECONDS_BEFORE_SHOWING):
        return
    from rich.console import Console
    from rich.live import Live

    # Results on the same terminal appear above the line, and are not wrapped.
    console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False, emoji=False)
    with Live(
        console=console, transient=True, auto_refresh=False, redirect_stdout=sys.stdout.isatty()
    ) as live:
        while not finished.is_set():
            live.update(f"{describe()} ({monotonic() - started:.0f} s)", refresh=True)
            finished.wait(_SECONDS_BETWEEN_UPDATES)
