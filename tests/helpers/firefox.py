"""An ordinary Firefox, over its Marionette protocol. Playwright drives only its own build."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from time import sleep

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE_MILLISECONDS = 240_000


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.command("NewSession")
        waits = dict.fromkeys(("implicit", "pageLoad", "script"), PATIENCE_MILLISECONDS)
        self.command("SetTimeouts", **waits)

    def command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _kind, _number, error, result = self._receive()
        assert not error, error
        return result

    def find(self, selector):
        """Waits for the element."""
        found = self.command("FindElement", using="css selector", value=selector)
        return next(iter(found["value"].values()))

    def type(self, selector, text):
        self.command("ElementSendKeys", id=self.find(selector), text=text)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    port = profile / "MarionetteActivePort"
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not (port.exists() and port.read_text()):
                assert process.poll() is None
                sleep(0.1)
            address = ("127.0.0.1", int(port.read_text()))
            with socket.create_connection(address) as connection, connection.makefile("rwb") as it:
                yield Firefox(it)
        finally:
            process.terminate()
