"""All games as one file: a ZIP archive of their saved files. Both editions write and open it."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from knobel.app.routing import Json, Reply, route
from knobel.app.sudoku.game_store import GameStore
from knobel.errors import KnobelError, Place
from knobel.files.sources import MAX_BYTES, MAX_MIB
from knobel.messages import _
from knobel.progress import Progress
from knobel.sudoku.play.selection_game import SelectionGame

_FOLDER = "knobel-games/"
_MAX_UNPACKED_MIB = 256
# Other names are not kept: a file's name must be valid on every system.
_OWN_NAME = re.compile(r"(link|daily|[0-9]{4})-[0-9a-f-]{1,40}")


@route("GET", "sudoku/backup")
def backup(store: GameStore, progress: Progress) -> Reply:
    """Damaged games are in it too, as they are."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir(_FOLDER)
        # Oldest first, so that restoring them keeps their order.
        for done, name in enumerate(reversed(store.listing())):
            progress(done)
            if content := store.content(name):
                archive.writestr(f"{_FOLDER}{name}.json", content)
    return Reply(buffer.getvalue(), "application/zip")


@route("POST", "sudoku/backup")
def restore(store: GameStore, content: bytes, progress: Progress) -> Json:
    """Replaces nothing: a game that differs from the one of its name is added beside it."""
    names = set(store.listing())
    known = {store.content(name) for name in names}
    new: list[tuple[str, SelectionGame]] = []
    errors, present = [], 0
    for name, saved in _saved_games(content):
        progress(len(new))
        try:
            game = None if saved in known else SelectionGame.from_json(saved, progress=progress)
        except KnobelError as error:
            errors.append(str(error.at(Place(name))))
            continue
        if game is None or game.to_json() in known:
            present += 1
        else:
            new.append((name, game))
    for name, game in new:
        is_free = name not in names and _OWN_NAME.fullmatch(name)
        names.add(store.add(game, name=name if is_free else None).name)
    return {"added": len(new), "present": present, "errors": errors}


def is_backup(content: bytes) -> bool:
    # The first member's name stands right after its header of 30 bytes.
    return content.startswith(b"PK\x03\x04") and content.startswith(_FOLDER.encode(), 30)


def _saved_games(content: bytes) -> Iterator[tuple[str, bytes]]:
    no_backup = KnobelError(_("This file is not a backup of Knobel's games, or it is damaged."))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [it for it in archive.infolist() if it.filename.startswith(_FOLDER)]
            if not members:
                raise no_backup
            _check_sizes([member.file_size for member in members])
            for member in members:
                if member.filename.endswith(".json"):
                    with archive.open(member) as stream:
                        yield PurePosixPath(member.filename).stem, stream.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise no_backup from None


def _check_sizes(sizes: list[int]) -> None:
    if max(sizes) > MAX_BYTES or sum(sizes) > _MAX_UNPACKED_MIB * 2**20:
        cause = _("A backup may unpack to {total} MiB, and each of its games to {each} MiB.")
        raise KnobelError(cause.format(total=_MAX_UNPACKED_MIB, each=MAX_MIB))
