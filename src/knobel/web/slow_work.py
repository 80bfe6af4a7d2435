"""Work that may take long: off the event loop, within a time limit, and only while it is wanted."""

import asyncio
import threading
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from knobel.progress import Progress

Outcome = TypeVar("Outcome")

SECONDS_ALLOWED = 60


async def run_slow(request: Request, work: Callable[[Progress], Outcome]) -> Outcome:
    """Run `work` in a thread. Its `progress` raises once time is up or the page has hung up.

    The request's body must have been read.
    """
    deadline = monotonic() + SECONDS_ALLOWED
    abandoned = threading.Event()

    def progress(_done: int) -> None:
        if abandoned.is_set():
            raise ClientDisconnect
        if monotonic() >= deadline:
            raise TimeoutError

    async def watch_connection() -> None:
        try:
            while (await request.receive())["type"] != "http.disconnect":
                pass
        finally:
            abandoned.set()

    watcher = asyncio.create_task(watch_connection())
    try:
        return await run_in_threadpool(work, progress)
    finally:
        watcher.cancel()
