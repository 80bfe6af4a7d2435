"""A status line on the terminal, which appears once work has taken a while."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from time import monotonic

from knobel.cli.options import input_files

# How much is done, from 0 to 1, or None if that is unknown.
Share = Callable[[], float | None]

_SECONDS_BEFORE_SHOWING = 0.5
_SECONDS_BETWEEN_UPDATES = 0.1
_BAR_WIDTH = 24


def is_typing_input() -> bool:
    return "-" in input_files() and sys.stdin.isatty()


@contextmanager
def status_line(describe: Callable[[], str], share: Share = lambda: None) -> Iterator[None]:
    """Both are called from another thread, so the work itself need not stop to report."""
    if not sys.stderr.isatty() or is_typing_input():
        yield
        return
    finished = threading.Event()
    thread = threading.Thread(target=copy_context().run, args=(_show, describe, share, finished))
    thread.daemon = True
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def _show(describe: Callable[[], str], share: Share, finished: threading.Event) -> None:
    started = monotonic()
    if finished.wait(_SECONDS_BEFORE_SHOWING):
        return
    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    # Results on the same terminal appear above the line, and are not wrapped.
    console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False, emoji=False)
    with Live(
        console=console, transient=True, auto_refresh=False, redirect_stdout=sys.stdout.isatty()
    ) as live:
        while not finished.is_set():
            done = share()
            line = Table.grid(padding=(0, 1))
            line.add_row(
                ProgressBar(None if done is None else 1, done or 0, width=_BAR_WIDTH),
                *([] if done is None else [f"{done:.0%}"]),
                f"{describe()} ({monotonic() - started:.0f} s)",
            )
            live.update(line, refresh=True)
            finished.wait(_SECONDS_BETWEEN_UPDATES)
