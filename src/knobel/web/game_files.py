"""The app's storage on the server: the folder of saved games, which the shell uses too."""

from pathlib import Path

from knobel.errors import KnobelError
from knobel.files.storage import ChangedElsewhereError, SaveFile
from knobel.messages import _, printable
from knobel.sudoku.play.saved_games import new_game_path, saved_games


class GameFiles:
    """A name from a request is only compared with the files that are there, and is no path."""

    def __init__(self) -> None:
        self._paths: dict[str, Path] = {}

    def listing(self) -> dict[str, float]:
        # A name that is not UTF-8 could go neither into JSON nor into an address.
        self._paths = {printable(path.stem): path for path in saved_games()}
        return {name: path.stat().st_mtime for name, path in self._paths.items()}

    def read(self, name: str) -> bytes | None:
        path = self._existing(name)
        return SaveFile(path).read() if path else None

    def write(self, name: str, content: bytes, *, replacing: bytes | None) -> None:
        def check(found: bytes | None) -> None:
            if found != replacing:
                raise ChangedElsewhereError(name)

        path = self._existing(name)
        if path is None:
            check(None)
        SaveFile(path or new_game_path().with_stem(name)).write(content, check_replaceable=check)

    def delete(self, name: str) -> None:
        try:
            if path := self._existing(name):
                path.unlink()
        except OSError as error:
            cause = _("The game cannot be deleted: {reason}.")
            raise KnobelError(cause.format(reason=error.strerror)) from None

    def _existing(self, name: str) -> Path | None:
        if name not in self._paths or not self._paths[name].exists():
            self.listing()
        return self._paths.get(name)
