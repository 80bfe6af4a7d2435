"""Runs in the web worker, and hands the page's requests to the app.

Python cannot wait for the browser's storage or for a download. So when a handler needs a game or
a library that the worker lacks, it is stopped, and the page sends the request again with it.
"""

import sys
import time
from collections.abc import Callable, Mapping
from traceback import walk_stack
from typing import Any
from urllib.parse import parse_qsl, unquote

from knobel.app.dispatch import SECONDS_ALLOWED, App, Request
from knobel.files.storage import ChangedElsewhereError
from knobel.messages import set_language
from knobel.progress import Progress

# After this long, work counts as slow: other requests stop waiting for it, and it can be ended.
_SECONDS_OF_PATIENCE = 0.15


class _Missing(BaseException):
    """No Exception, so that no handler takes it for a failure of its own."""

    def __init__(self, kind: str, name: str | None = None) -> None:
        self.need = {"kind": kind, "name": name}


class _SuppliedGames:
    """The storage, as far as the page has sent it. Changes are collected for the page to make."""

    def supply(self, games: list[dict[str, Any]], *, is_all: bool) -> None:
        self._games = {game["name"]: game for game in games}
        self._is_all = is_all
        self.changes: list[dict[str, Any]] = []

    def listing(self) -> dict[str, float]:
        if not self._is_all:
            raise _Missing("games")
        times = {name: it["saved"] for name, it in self._games.items() if "content" in it}
        return dict(sorted(times.items(), key=lambda item: item[1], reverse=True))

    def read(self, name: str) -> bytes | None:
        if name not in self._games and not self._is_all:
            raise _Missing("game", name)
        content = self._games.get(name, {}).get("content")
        return None if content is None else bytes(content)

    def write(self, name: str, content: bytes, *, replacing: bytes | None) -> None:
        # A new name is made up afresh at each attempt, so the page alone can check that it is free.
        is_known = name in self._games or self._is_all
        if (is_known or replacing) and self.read(name) != replacing:
            raise ChangedElsewhereError(name)
        self._change(name, {"content": content, "saved": time.time()})

    def delete(self, name: str) -> None:
        self._change(name, {})

    def _change(self, name: str, fields: dict[str, Any]) -> None:
        self._games[name] = {"name": name, **fields}
        self.changes.append(self._games[name])


def _importer() -> str:
    """The name of the module whose import statement is being carried out."""
    names = (frame.f_globals.get("__name__", "") for frame, _line in walk_stack(sys._getframe()))
    return next((it for it in names if it != __name__ and "importlib" not in it), "")


class Bridge:
    """`archive_of` names the archive of each module that is loaded on first use."""

    def __init__(self, archive_of: Mapping[str, str], on_slow: Callable[[], object]) -> None:
        self._archive_of = archive_of
        self._on_slow = on_slow
        self._games = _SuppliedGames()
        self._app = App(self._games)
        # The last finder is asked only for what is not there.
        sys.meta_path.append(self)

    def find_spec(self, name: str, *_where: object) -> None:
        # A library that merely tries whether another is there, as openpyxl does, goes without.
        if name in self._archive_of and _importer().startswith("knobel."):
            raise _Missing("archive", self._archive_of[name])

    def answer(self, job: dict[str, Any]) -> dict[str, Any]:
        """Both have the shapes `Job` and `Outcome` in static/types.d.ts."""
        path, _mark, query = job["path"].partition("?")
        fields = dict(parse_qsl(query, keep_blank_values=True))
        request = Request(job["method"], unquote(path), fields, bytes(job["content"]))
        set_language(job["language"])
        self._games.supply(job["games"], is_all=job["hasAllGames"])
        try:
            reply = self._app.answer(request, self._progress())
        except _Missing as missing:
            return {"need": missing.need}
        return {"reply": reply._asdict(), "changes": self._games.changes}

    def _progress(self) -> Progress:
        # Timed from the first report, so that loading a library is not taken for slow work.
        started: float | None = None
        is_slow = False

        def progress(_done: int) -> None:
            nonlocal started, is_slow
            now = time.monotonic()
            started = now if started is None else started
            if now - started >= SECONDS_ALLOWED:
                raise TimeoutError
            if now - started >= _SECONDS_OF_PATIENCE and not is_slow:
                is_slow = True
                self._on_slow()

        return progress
