"""Threads or processes on this machine, which end when the command does."""

import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager

from knobel.errors import KnobelError
from knobel.messages import _


def local_pool(jobs: int, *, in_threads: bool) -> AbstractContextManager[Executor]:
    return ThreadPoolExecutor(jobs) if in_threads else _process_pool(jobs)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    # Not forked, because the progress bar has a thread.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_end_with_parent)
    others = set(active_children())
    try:
        # Ctrl-C reaches every process. Workers inherit being deaf to it, even while they start.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _job in range(jobs):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool
    except BrokenExecutor:
        raise KnobelError(_("A worker process ended unexpectedly.")) from None
    finally:
        for worker in set(active_children()) - others:
            worker.terminate()
        pool.shutdown()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
