"""A Dask cluster as an executor. It needs the `cluster` extra."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

from knobel.batches import Flag
from knobel.cli.report import print_message
from knobel.errors import KnobelError
from knobel.messages import _, quoted

_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_ENQUIRIES = 1


class Cluster(NamedTuple):
    executor: Executor
    threads: int
    stop: Flag


class _ClusterFlag:
    """Kept by the scheduler. Asking it takes a round trip, so only long work does, and seldom."""

    def __init__(self, event: Any) -> None:
        self._event = event
        self._asked: float | None = None

    def set(self) -> None:
        with suppress(OSError):
            self._event.set()

    def is_set(self) -> bool:
        now = monotonic()
        self._asked = self._asked or now
        if now - self._asked < _SECONDS_BETWEEN_ENQUIRIES:
            return False
        self._asked = now
        return bool(self._event.is_set())


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client, Event, KilledWorker
    except ImportError:
        cause = _("--scheduler needs Dask. Install it in Knobel's source folder with: {command}")
        raise KnobelError(cause.format(command='pip install ".[cluster]"')) from None
    # Dask logs faults that it recovers from, or that are reported here in words.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address or "://", timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        cause = _("No Dask scheduler answers at {address}.")
        raise KnobelError(cause.format(address=quoted(address))) from None
    with client:
        if not client.nthreads():
            print_message(_("Waiting for a worker to join the cluster."))
            client.wait_for_workers(1)
        threads = sum(client.nthreads().values())
        stop = _ClusterFlag(Event(client=client))
        try:
            yield Cluster(client.get_executor(pure=False), max(threads, 2), stop)
        except (CancelledError, KilledWorker):
            raise KnobelError(_("The cluster was lost before the work was done.")) from None
