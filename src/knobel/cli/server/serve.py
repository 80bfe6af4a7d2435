"""`knobel serve`."""

import socket

import click
from click.core import ParameterSource

from knobel.cli.options import language_option
from knobel.cli.report import print_message
from knobel.errors import KnobelError
from knobel.files.links import USUAL_PORT
from knobel.messages import _, current_language

_LOOPBACK = "127.0.0.1"


@click.command(help=_("Open the app for both puzzles in the browser."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=_(
        "The port on 127.0.0.1. The default is {port}, or any free one if that is taken."
    ).format(port=USUAL_PORT),
)
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
@click.option("--stop", is_flag=True, help=_("Stop the app that is running, and start none."))
@language_option
@click.pass_context
def serve(context: click.Context, port: int | None, no_browser: bool, stop: bool) -> None:
    from knobel.cli.server.running_servers import registered

    if stop:
        _stop_servers(port)
        return
    with _listener(port) as listener, registered(listener.getsockname()[1]):
        address = address_of(listener.getsockname()[1])
        from knobel.web.server import run_server

        click.echo(_("Knobel is at {address} (Ctrl-C stops it)").format(address=address))
        run_server(listener, language=_language(context), browse=None if no_browser else address)


def address_of(port: int) -> str:
    return f"http://{_LOOPBACK}:{port}/"


def _stop_servers(only_port: int | None) -> None:
    from knobel.cli.server.running_servers import ask_to_stop, running_ports

    ports = [port for port in running_ports() if only_port in (None, port)]
    for port in ports:
        ask_to_stop(port)
        print_message(_("Stopping Knobel at {address}").format(address=address_of(port)))
    if not ports:
        print_message(_("The app is not running."))


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(0)
        # create_server appends the address, and only Windows has words for its own codes.
        reason = (error.strerror or "").partition(" (while")[0]
        cause = _("Port {port} cannot be used: {reason}. Choose another with --port.")
        raise KnobelError(cause.format(port=port, reason=reason)) from None


def _language(context: click.Context) -> str | None:
    """English that nobody asked for is only a fallback, and the browser knows better."""
    sources = (level.get_parameter_source("lang") for level in (context, context.find_root()))
    is_chosen = ParameterSource.COMMANDLINE in sources or current_language() != "en"
    return current_language() if is_chosen else None
