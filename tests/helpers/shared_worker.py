"""Lets many scenarios use one of the site's Python workers, which takes seconds to start.

Each scenario still has its own profile, the site's real pages, and its games in IndexedDB. Only the
messages to the worker take a detour: through the host, to a page that keeps the worker running.
"""

from http import HTTPStatus
from pathlib import Path
from queue import Queue
from threading import Lock

from helpers.static_host import StaticHandler, StaticHost

_SCRIPT = Path(__file__).with_suffix(".js").read_text()


class _RelayHandler(StaticHandler):
    def do_POST(self):  # noqa: N802
        host, message = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/order":
            with host.turn:
                host.orders.put(message)
                answer = host.outcomes.get()
        else:
            if message:
                host.outcomes.put(message)
            answer = host.orders.get()
        self.send_response(HTTPStatus.OK)
        self.end_headers()
        self.wfile.write(answer)


class RelayHost(StaticHost):
    handler = _RelayHandler

    def __init__(self, folder):
        super().__init__(folder)
        self.orders, self.outcomes, self.turn = Queue(), Queue(), Lock()


def lend_worker(context, host):
    context.add_init_script(f"{{ {_SCRIPT} lendWorker(); }}")
    context.new_page().goto(host.url)


def borrow_worker(context):
    context.add_init_script(f"{{ {_SCRIPT} borrowWorker(); }}")
