"""`knobel-app` opens the app that is running, or else starts it."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from knobel.cli.server import launcher
from knobel.cli.server.running_servers import running_ports

from helpers.support import KNOBEL


@pytest.fixture
def launch(monkeypatch):
    """Returns the addresses opened and the commands run."""

    def run_launcher():
        opened, commands = [], []
        monkeypatch.setattr("webbrowser.open", opened.append)
        monkeypatch.setattr("knobel.cli.run", commands.append)
        monkeypatch.setattr(sys, "argv", ["knobel-app"])
        monkeypatch.setattr(sys, "exit", lambda _status: None)
        launcher.main()
        return opened, commands

    return run_launcher


@contextmanager
def server():
    command = [*KNOBEL, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().split()[3]
        finally:
            process.kill()


def test_a_running_app_is_opened_until_it_is_stopped(launch, cli):
    with server() as (process, address):
        assert launch() == ([address], [])
        assert address in cli("serve --stop").err
        assert process.wait(60) == 130
    assert launch() == ([], [["serve"]])
    assert "not running" in cli("serve --stop").err


def test_a_killed_app_does_not_count_as_running():
    with server():
        assert len(running_ports()) == 1
    assert running_ports() == []


def test_without_a_console_messages_go_to_a_log(launch, monkeypatch, home):
    with monkeypatch.context() as streams:
        streams.setattr(sys, "stdout", None)
        streams.setattr(sys, "stderr", None)
        launch()
        with sys.stderr:
            sys.stderr.write("Rätsel")
    assert (home / "app.log").read_text("utf-8") == "Rätsel"
