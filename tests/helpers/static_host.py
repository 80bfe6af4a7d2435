"""The plainest of web hosts, for the site. The benchmark uses it too."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

DIST = Path(__file__).parents[2] / "dist"


class StaticHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_message):
        pass

    def copyfile(self, source, sink):
        super().copyfile(source, sink)
        self.server.sent.append((self.path, source.tell()))


class StaticHost(ThreadingHTTPServer):
    """Serves a folder with no special headers. `sent` lists each file's path and size."""

    handler = StaticHandler

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(self.handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent = []

    def __enter__(self):
        Thread(target=self.serve_forever).start()
        return self

    def __exit__(self, *_exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_request):
        """A page may close in the middle of a download."""
