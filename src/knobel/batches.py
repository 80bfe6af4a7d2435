"""Work spread over an executor, handed back lazily and in input order."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Executor, Future
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
# Called now and then with the amount done so far. It may raise to stop the work.
Progress = Callable[[int], object]

_MAX_PENDING_CHUNKS = 32
_MAX_CHUNK_ITEMS = 256
_CHUNK_SECONDS = 0.02


class _StopSignal:
    """Ends work that is under way in other threads once nobody waits for it."""

    def __init__(self) -> None:
        self.event = threading.Event()

    def __call__(self, _done: int) -> None:
        if self.event.is_set():
            raise CancelledError

    def __reduce__(self) -> tuple[type["_StopSignal"], tuple[()]]:
        # An event cannot cross to another process; the copy there is never set.
        return _StopSignal, ()


def ordered_map(
    work: Callable[[Item, Progress], Outcome], items: Iterable[Item], executor: Executor
) -> Generator[Outcome, None, None]:
    """Unlike `Executor.map`, this reads only a bounded number of items ahead."""
    stop = _StopSignal()
    pending: deque[Future[tuple[list[Outcome], float]]] = deque()
    remaining = iter(items)
    chunk_size = 1
    exhausted = False
    input_fault: Exception | None = None
    try:
        while pending or not exhausted:
            while not exhausted and len(pending) < _MAX_PENDING_CHUNKS:
                chunk, input_fault = _take(remaining, chunk_size)
                exhausted = len(chunk) < chunk_size
                pending.append(executor.submit(_work_through, work, chunk, stop))
            outcomes, seconds = pending.popleft().result()
            # Quick items travel together, slow ones alone.
            affordable = int(len(outcomes) * _CHUNK_SECONDS / max(seconds, 1e-6))
            chunk_size = max(1, min(affordable, 2 * chunk_size, _MAX_CHUNK_ITEMS))
            yield from outcomes
        if input_fault:
            raise input_fault
    finally:
        stop.event.set()
        for future in pending:
            future.cancel()


def _take(items: Iterable[Item], count: int) -> tuple[list[Item], Exception | None]:
    """A fault in the input is held back, so that the results before it are not lost."""
    taken = []
    try:
        for item in items:
            taken.append(item)
            if len(taken) == count:
                break
    except Exception as fault:
        return taken, fault
    return taken, None


def _work_through(
    work: Callable[[Item, Progress], Outcome], chunk: list[Item], stop: _StopSignal
) -> tuple[list[Outcome], float]:
    start = perf_counter()
    outcomes = []
    for item in chunk:
        stop(0)
        outcomes.append(work(item, stop))
    return outcomes, perf_counter() - start
