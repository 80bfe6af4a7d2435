"""`knobel-app`: the browser app from an icon, with no console window."""

import os
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path

from knobel import cli
from knobel.cli.server.running_servers import running_ports
from knobel.cli.server.serve import address_of
from knobel.files.storage import data_folder


def main() -> None:
    # Without a console, Python has no streams to write to.
    if sys.stdout is None or sys.stderr is None:
        sys.stdout = sys.stderr = _log_file().open("w", buffering=1, encoding="utf-8")
    arguments = sys.argv[1:]
    if not arguments and (ports := running_ports()):
        webbrowser.open(address_of(ports[0]))
        return
    sys.exit(cli.run(["serve", *arguments]))


def _log_file() -> Path:
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        log = data_folder() / "app.log"
        log.touch()
        return log
    return Path(os.devnull)
