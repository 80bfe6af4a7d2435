"""uvicorn, set up for one user on one machine."""

import socket
import threading
import webbrowser

import uvicorn

from knobel.web.app import create_app


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Hanging up cancels slow work, for which Ctrl-C would otherwise wait.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def run_server(listener: socket.socket, *, language: str | None, browse: str | None) -> None:
    """Serve until Ctrl-C. `browse` is an address to open in the user's browser."""
    # Without this, an answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    config = uvicorn.Config(
        create_app(language=language),
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
    )
    if browse:
        # Some browsers keep their caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[browse], daemon=True).start()
    _Server(config).run([listener])
