"""The saved games, as several tabs and the shell share them."""

import hashlib
import threading
from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

from knobel.errors import KnobelError
from knobel.files.storage import ChangedElsewhereError, SaveFile
from knobel.messages import _, quoted
from knobel.sudoku.play.saved_games import new_game_path, saved_games
from knobel.sudoku.play.worksheet import Worksheet

_GAMES_KEPT_OPEN = 32


class OpenGame(NamedTuple):
    """`game` is never changed, so any thread may read it. `revision` follows the file's content."""

    path: Path
    revision: str
    game: Worksheet


class GameStore:
    """The files are the truth. Games stay in memory only to save replaying them at every move."""

    def __init__(self) -> None:
        self._open: OrderedDict[str, OpenGame] = OrderedDict()
        self._lock = threading.RLock()

    def open(self, name: str, *, revision: str | None = None) -> OpenGame:
        """Refuses if the caller last saw another revision."""
        with self._lock:
            known = self._open.get(name)
            path = known.path if known and known.path.exists() else _path_of(name)
            current = _revision(path)
            if revision not in (None, current):
                raise ChangedElsewhereError(
                    _(
                        "This game has gone on in another tab or in the shell, so your last "
                        "action was not carried out. The board now shows where the game stands."
                    )
                )
            if known is None or known.revision != current:
                known = OpenGame(path, current, Worksheet.load(path))
            return self._kept(known)

    def add(self, game: Worksheet) -> OpenGame:
        with self._lock:
            return self._saved(game, new_game_path())

    def replace(self, old: OpenGame, game: Worksheet) -> OpenGame:
        """Save a changed copy of `old`, unless somebody else was quicker."""
        with self._lock:
            current = self.open(old.path.stem, revision=old.revision)
            try:
                return self._saved(game, current.path)
            except ChangedElsewhereError:
                del self._open[current.path.stem]
                raise

    def delete(self, name: str) -> None:
        with self._lock:
            try:
                _path_of(name).unlink()
            except OSError as error:
                cause = _("The game cannot be deleted: {reason}.")
                raise KnobelError(cause.format(reason=error.strerror)) from None

    def _saved(self, game: Worksheet, path: Path) -> OpenGame:
        game.save(path)
        return self._kept(OpenGame(path, _revision(path), game))

    def _kept(self, opened: OpenGame) -> OpenGame:
        self._open[opened.path.stem] = opened
        self._open.move_to_end(opened.path.stem)
        if len(self._open) > _GAMES_KEPT_OPEN:
            self._open.popitem(last=False)
        return opened


def _path_of(name: str) -> Path:
    # A name is only ever compared with the files that are there, and never becomes a path.
    for path in saved_games():
        if path.stem == name:
            return path
    raise KnobelError(_("There is no saved game {name}.").format(name=quoted(name)))


def _revision(path: Path) -> str:
    return hashlib.sha256(SaveFile(path).read()).hexdigest()[:16]
