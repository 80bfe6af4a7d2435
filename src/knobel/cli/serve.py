"""`knobel serve`."""

import os
import socket

import click
from click.core import ParameterSource

from knobel.cli.options import language_option
from knobel.errors import KnobelError
from knobel.messages import _, current_language

_LOOPBACK = "127.0.0.1"
# Always the same if it is free, so that bookmarks and open tabs outlive a restart.
_USUAL_PORT = 8416


@click.command(help=_("Open the app for both puzzles in the browser."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=_(
        "The port on 127.0.0.1. The default is {port}, or any free one if that is taken."
    ).format(port=_USUAL_PORT),
)
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
@language_option
@click.pass_context
def serve(context: click.Context, port: int | None, no_browser: bool) -> None:
    from knobel.web.server import run_server

    with _listener(port) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        click.echo(_("Knobel is at {address} (Ctrl-C stops it)").format(address=address))
        run_server(listener, language=_language(context), browse=None if no_browser else address)


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        cause = _("Port {port} cannot be used: {reason}. Choose another with --port.")
        raise KnobelError(cause.format(port=port, reason=os.strerror(error.errno or 0))) from None


def _language(context: click.Context) -> str | None:
    """English that nobody asked for is only a fallback, and the browser knows better."""
    sources = (level.get_parameter_source("lang") for level in (context, context.find_root()))
    is_chosen = ParameterSource.COMMANDLINE in sources or current_language() != "en"
    return current_language() if is_chosen else None
