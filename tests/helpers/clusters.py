"""A Dask cluster on the loopback address, whose processes a test may kill."""

import asyncio
import logging
import multiprocessing
import sys
from contextlib import ExitStack

_LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
_SECONDS_TO_START = 120


class LocalCluster(ExitStack):
    """Its processes are forked from one that has imported Dask, which saves seconds on each."""

    def __init__(self, *, scheduler_has_knobel=True):
        super().__init__()
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(["distributed"])
        self.scheduler, self.address = self._start(None, scheduler_has_knobel)

    def add_worker(self, *, has_knobel=True):
        return self._start(self.address, has_knobel)[0]

    def _start(self, scheduler, has_knobel):
        receiver, sender = self._context.Pipe(duplex=False)
        process = self._context.Process(target=_run, args=(scheduler, has_knobel, sender))
        with receiver, sender:
            process.start()
            self.callback(process.join)
            self.callback(process.kill)
            assert receiver.poll(_SECONDS_TO_START)
            return process, receiver.recv()


def _run(scheduler, has_knobel, sender):
    from distributed import Scheduler, Worker

    logging.disable()
    if not has_knobel:
        _hide_knobel()

    async def serve():
        node = Worker(scheduler, nthreads=1, **_LOOPBACK) if scheduler else Scheduler(**_LOOPBACK)
        async with node:
            sender.send(node.address)
            await node.finished()

    asyncio.run(serve())


def _hide_knobel():
    for name in [name for name in sys.modules if name.startswith("knobel.")]:
        del sys.modules[name]
    sys.modules["knobel"] = None
