"""A Dask cluster as an executor. It needs the `cluster` extra.

Dask's own executor fails if a worker dies while its result is fetched, and its blocking calls can
wait for a lost scheduler for ever. So the work here runs on the client's event loop, and the
command's thread waits for nothing without a limit.
"""

import asyncio
import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from time import monotonic, sleep
from typing import Any, TypeVar

from knobel.cli.report import print_message
from knobel.errors import KnobelError
from knobel.messages import _, quoted

Result = TypeVar("Result")

_SECONDS_TO_CONNECT = 5
_SECONDS_TO_PART = 2
_SECONDS_BETWEEN_ENQUIRIES = 1
# How long the scheduler may be silent, or the cluster without workers.
_SECONDS_OF_PATIENCE = 20
_SECONDS_TO_FETCH = 3
_ATTEMPTS = 5


class Cluster(Executor):
    def __init__(self, client: Any, stop: "_ClusterFlag") -> None:
        self.stop = stop
        self.threads = 0
        self._client = client
        self._last_answer: float | None = None
        self._opened = self._last_worker_seen = monotonic()
        self._has_said_waiting = False
        self._start(self._enquire())

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        call = pickle.dumps(_Call(partial(fn, *args, **kwargs)))
        return self._start(self._result_of(call))

    def wait_for_a_worker(self) -> None:
        """However long it takes, since a job queue may be slow to grant one."""
        while not self.threads:
            self._check_scheduler()
            if self._last_answer:
                self._say_waiting(_("Waiting for a worker to join the cluster."))
            sleep(0.02)

    def check(self) -> None:
        self._check_scheduler()
        if self.threads:
            self._has_said_waiting = False
        elif monotonic() - self._last_worker_seen < _SECONDS_OF_PATIENCE:
            waiting = _("The cluster has no worker left. Waiting {seconds} seconds for a new one.")
            self._say_waiting(waiting.format(seconds=_SECONDS_OF_PATIENCE))
        else:
            raise KnobelError(_("The cluster lost all its workers before the work was done."))

    def unfit_workers(self) -> list[str]:
        """The addresses of those that lack this version of Knobel, as far as they answer."""
        with suppress(Exception):
            ask = partial(self._client.run, version, "knobel", on_error="return")
            versions = _within(_SECONDS_TO_CONNECT, ask)
            return sorted(at for at, theirs in versions.items() if theirs != version("knobel"))
        return []

    def _check_scheduler(self) -> None:
        silence = monotonic() - (self._last_answer or self._opened)
        if self._client.status != "running" or silence > _SECONDS_OF_PATIENCE:
            raise KnobelError(_("The cluster's scheduler was lost before the work was done."))

    def _say_waiting(self, message: str) -> None:
        if not (self._has_said_waiting or self.threads):
            self._has_said_waiting = True
            print_message(message)

    def _start(self, coroutine: Any) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._client.loop.asyncio_loop)

    async def _enquire(self) -> None:
        while self._client.status == "running":
            with suppress(Exception):
                self.threads = sum((await self._client.nthreads()).values())
                self._last_answer = monotonic()
                if self.threads:
                    self._last_worker_seen = self._last_answer
            await asyncio.sleep(_SECONDS_BETWEEN_ENQUIRIES)

    async def _result_of(self, call: bytes) -> Any:
        for _attempt in range(_ATTEMPTS):
            try:
                outcome = await _fetched(self._client.submit(pickle.loads, call, pure=False))
            except (ImportError, AttributeError) as error:
                raise _UnfitWorkerError from error
            # The work's own exceptions come as outcomes, so this is some fault of the cluster.
            except Exception:
                continue
            if isinstance(outcome, Exception):
                raise outcome
            return outcome
        raise _FailedWorkError


async def _fetched(future: Any) -> Any:
    """Work may take long, but Dask would also try a dead worker for its result for 30 seconds."""
    fetching, was_done = asyncio.ensure_future(future), False
    while not (await asyncio.wait([fetching], timeout=_SECONDS_TO_FETCH))[0]:
        if was_done:
            # It is left running, since cancelling it would cancel others that share its request.
            raise TimeoutError
        was_done = future.done()
    return fetching.result()


class _UnfitWorkerError(Exception):
    pass


class _FailedWorkError(Exception):
    pass


class _Call:
    """Runs when it is unpickled. The scheduler sees only bytes, and so needs no Knobel."""

    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object]]:
        return _result_or_exception, (self._work,)


def _result_or_exception(work: Callable[[], object]) -> object:
    try:
        return work()
    except Exception as error:
        return error


class _ClusterFlag:
    """Kept by the scheduler. Asking it takes a round trip, so only long work does, and seldom."""

    def __init__(self, event: Any) -> None:
        self._event = event
        self._asked: float | None = None

    def set(self) -> None:
        with suppress(Exception):
            _within(_SECONDS_TO_PART, self._event.set)

    def is_set(self) -> bool:
        now = monotonic()
        self._asked = self._asked or now
        if now - self._asked < _SECONDS_BETWEEN_ENQUIRIES:
            return False
        self._asked = now
        # If the scheduler is gone, the command learns that by itself.
        with suppress(Exception):
            return bool(self._event.is_set())
        return False


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client, Event
    except ImportError:
        cause = _("--scheduler needs Dask. Install it in Knobel's source folder with: {command}")
        raise KnobelError(cause.format(command='pip install ".[cluster]"')) from None
    _silence_logs()
    connect = partial(Client, address or "://", timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    try:
        client = _within(_SECONDS_OF_PATIENCE, connect)
    except Exception:
        cause = _("No Dask scheduler answers at {address}.")
        raise KnobelError(cause.format(address=quoted(address))) from None
    try:
        cluster = Cluster(client, _ClusterFlag(Event(client=client)))
        cluster.wait_for_a_worker()
        yield cluster
    except _UnfitWorkerError:
        cause = _("A worker lacks this version of Knobel. Install it on every worker: {workers}")
        workers = ", ".join(cluster.unfit_workers())
        raise KnobelError(cause.format(workers=workers).rstrip(": ")) from None
    except _FailedWorkError:
        cluster.check()
        raise KnobelError(_("The cluster failed again and again on a part of the work.")) from None
    finally:
        with suppress(Exception):
            _within(_SECONDS_TO_PART, client.close)


def _silence_logs() -> None:
    """Dask logs faults that it recovers from, or that are reported here in words."""
    for name in ("distributed", "distributed.client", "asyncio", "tornado", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)


def _within(seconds: float, call: Callable[[], Result]) -> Result:
    """Raises TimeoutError, and leaves the call behind in a thread that delays no exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future.result(seconds)
