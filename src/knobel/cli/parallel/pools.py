"""Threads or processes on this machine, which end when the command does."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager

from knobel.errors import KnobelError
from knobel.messages import _

# Windows cannot wait for more at once.
_MAX_PROCESSES_ON_WINDOWS = 61


def local_pool(jobs: int, *, in_threads: bool) -> AbstractContextManager[Executor]:
    return ThreadPoolExecutor(jobs) if in_threads else _process_pool(jobs)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    if sys.platform == "win32":
        jobs = min(jobs, _MAX_PROCESSES_ON_WINDOWS)
    # Not forked, because the progress bar has a thread.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_end_with_parent)
    others = set(active_children())
    try:
        with _ignoring_ctrl_c():
            for _job in range(jobs):
                pool.submit(int)
        yield pool
    except BrokenExecutor:
        raise KnobelError(_("A worker process ended unexpectedly.")) from None
    finally:
        for worker in set(active_children()) - others:
            worker.terminate()
        pool.shutdown()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches every process. Those started meanwhile ignore it from their first moment."""
    with ExitStack() as restore:
        restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        if sys.platform == "win32":
            from ctypes import windll

            # There it is this setting that a process inherits, and not the handler.
            windll.kernel32.SetConsoleCtrlHandler(None, True)
            restore.callback(windll.kernel32.SetConsoleCtrlHandler, None, False)
        yield


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
