import os
import signal
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from json import loads

import pytest
from hypothesis import settings

from knobel.cli import run
from knobel.messages import set_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    # A shell starts background jobs with SIGINT ignored, and every child would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_language(None)


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("KNOBEL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (record,) = self.records
        return record


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process. Words in one string are split at spaces; paths are not."""

    def invoke(*arguments, stdin=""):
        content = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(content)))
        words = [
            word
            for argument in arguments
            for word in (argument.split(" ") if isinstance(argument, str) else [str(argument)])
        ]
        status = run(words)
        return Run(status, *capsys.readouterr())

    return invoke
