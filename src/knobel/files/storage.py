"""Saved files that a kill, a full disk or a second program cannot damage."""

import errno
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from knobel.errors import KnobelError, Place
from knobel.files.sources import byte_chunks, whole_document
from knobel.messages import _

_SECONDS_TO_WAIT_FOR_THE_LOCK = 10
_SECONDS_TO_WAIT_FOR_READERS = 3
_FORBIDDEN_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)', re.IGNORECASE
)


class ChangedElsewhereError(KnobelError):
    """Another program has written the file since this one last saw it."""


def data_folder() -> Path:
    home = os.environ.get("KNOBEL_HOME")
    return Path(home).expanduser() if home else user_data_path("knobel", appauthor=False)


class SaveFile:
    """Remembers what it last read or wrote, so that it notices another program's changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.place = Place(str(path))
        self._known_content: bytes | None = None

    def read(self) -> bytes:
        with ExitStack() as stack:
            # On Windows, reading a file and replacing it make each other fail.
            if sys.platform == "win32":
                with suppress(Timeout):
                    _hold_lock(stack)
            self._known_content = self._content()
        return self._known_content

    def write(self, content: bytes, *, check_replaceable: Callable[[bytes], object]) -> None:
        """The check sees the content of a file not seen before, and raises to protect it."""
        try:
            with ExitStack() as stack:
                check_name(self.path)
                _hold_lock(stack)
                if os.path.lexists(self.path) and self._known_content is None:
                    check_replaceable(self._content() if self.path.is_file() else b"")
                elif self.path.exists() and self._content() != self._known_content:
                    cause = _("Another program has changed this file, so it was not overwritten.")
                    raise ChangedElsewhereError(cause)
                replace_file(self.path.resolve(), content)
        except KnobelError as error:
            raise error.at(self.place) from None
        except OSError as error:
            cause = _("The game cannot be saved: {reason}.").format(reason=error.strerror or error)
            raise KnobelError(cause, self.place) from None
        self._known_content = content

    def _content(self) -> bytes:
        try:
            return whole_document(byte_chunks(self.path))
        except KnobelError as error:
            raise error.at(self.place) from None


def _hold_lock(stack: ExitStack) -> None:
    # If the data folder is unusable, saving elsewhere is the player's way out and must work.
    try:
        data_folder().mkdir(parents=True, exist_ok=True)
        stack.enter_context(FileLock(data_folder() / ".lock", _SECONDS_TO_WAIT_FOR_THE_LOCK))
    except Timeout:
        raise
    except OSError:
        pass


def check_name(path: Path) -> None:
    """Windows would take some such names for a device, or for a hidden part of another file."""
    if sys.platform == "win32" and _FORBIDDEN_ON_WINDOWS.search(path.name):
        raise OSError(errno.EINVAL, _("Windows does not allow this name for a file"), str(path))


def replace_file(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Afterwards the file holds all of the content or, if that failed, what it held before."""
    # One fixed name, so that kills leave no pile of these behind.
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as stream:
            with suppress(OSError):
                shutil.copymode(path, temporary)
            stream.writelines([content] if isinstance(content, bytes) else content)
            stream.flush()
            os.fsync(stream.fileno())
        _move_into_place(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def _move_into_place(temporary: Path, path: Path) -> None:
    """Windows refuses while any program has either file open, as virus scanners briefly do."""
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_READERS
    while True:
        try:
            temporary.replace(path)
            return
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
