"""The games in the user's data folder, and the saving that follows every move."""

import hashlib
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from knobel.errors import KnobelError, Note
from knobel.files.storage import ChangedElsewhereError, data_folder
from knobel.messages import _
from knobel.sudoku.grid import Grid
from knobel.sudoku.play.game import Game


def saved_games() -> list[Path]:
    """The most recently played first."""
    paths = [path for path in _games_folder().glob("*.json") if path.is_file()]
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def new_game_path() -> Path:
    return _in_folder(_games_folder(), f"{datetime.now():%Y-%m-%d}-{secrets.token_hex(4)}")


def snapshot_path(puzzle: Grid) -> Path:
    """Where `save` and `load` go without a path: one file for each puzzle."""
    identity = f"{puzzle.shape} {puzzle.symbols} {puzzle.values.hex()}".encode()
    return _in_folder(data_folder() / "snapshots", hashlib.sha256(identity).hexdigest()[:16])


class Autosave:
    """Keeps one game's file in the data folder up to date. Files elsewhere are left as they are."""

    def __init__(self, game: Game, opened: Path | None = None) -> None:
        self.game = game
        is_ours = opened and opened.resolve().parent == _games_folder().resolve()
        self.path = opened if is_ours else None

    def save(self) -> str | None:
        """Returns a warning if the game could not be saved where it was."""
        try:
            try:
                self.game.save(self.path or self._new_path())
            except ChangedElsewhereError:
                self.game.save(self._new_path())
                warning = _("Another program has played on in this game. Yours goes on in {path}.")
                return warning.format(path=self.path)
        except KnobelError as error:
            return Note(str(error), option="save")
        return None

    def _new_path(self) -> Path:
        self.path = new_game_path()
        return self.path


def _games_folder() -> Path:
    return data_folder() / "games"


def _in_folder(folder: Path, name: str) -> Path:
    # If the folder cannot be made, saving into it says why.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{name}.json"
