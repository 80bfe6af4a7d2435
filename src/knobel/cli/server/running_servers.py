"""The servers that run for this user. Each holds a lock on a file named for its port.

The system releases a lock when its program ends, however that happens, so no entry goes stale.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from knobel.files.storage import data_folder

_SECONDS_BETWEEN_LOOKS = 0.5


def running_ports() -> list[int]:
    locks = (path for path in _folder().glob("*.lock") if path.stem.isdecimal())
    return sorted(int(path.stem) for path in locks if _is_held(path))


def ask_to_stop(port: int) -> None:
    _stop_request(port).touch()


@contextmanager
def registered(port: int) -> Iterator[None]:
    """Meanwhile the port counts as running, and `ask_to_stop` acts like Ctrl-C."""
    with ExitStack() as stack:
        # A server is of use even if the data folder is not.
        with suppress(OSError):
            _folder().mkdir(parents=True, exist_ok=True)
            _stop_request(port).unlink(missing_ok=True)
            stack.enter_context(FileLock(_folder() / f"{port}.lock", timeout=1))
            ended = threading.Event()
            stack.callback(ended.set)
            threading.Thread(target=_await_stop_request, args=(port, ended), daemon=True).start()
        yield


def _await_stop_request(port: int, ended: threading.Event) -> None:
    while not ended.wait(_SECONDS_BETWEEN_LOOKS):
        with suppress(OSError):
            _stop_request(port).unlink()
            signal.raise_signal(signal.SIGINT)


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            pass
        path.unlink()
    except Timeout:
        return True
    except OSError:
        pass
    return False


def _stop_request(port: int) -> Path:
    return _folder() / f"{port}.stop"


def _folder() -> Path:
    return data_folder() / "servers"
