"""The app in a process of its own, and Chromium. The benchmark uses these too."""

import os
import re
import shutil
import signal
import subprocess
import sys

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class Server:
    def __init__(self, home, *options):
        self.home = home
        self.options = options
        self.port = 0

    def __enter__(self):
        command = ["serve", "--no-browser", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "knobel", *command],
            env=os.environ | {"KNOBEL_HOME": str(self.home), "LANGUAGE": "en"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert address, self.process.communicate()
        self.url, self.port = address[0], int(address[1])
        return self

    def __exit__(self, *_exception):
        self.process.send_signal(signal.SIGINT)
        try:
            _output, complaints = self.process.communicate(timeout=20)
        finally:
            self.process.kill()
        assert (self.process.returncode, complaints) == (130, "")

    def restart(self):
        self.__exit__()
        self.__enter__()


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
