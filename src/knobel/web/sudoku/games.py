"""Routes for saved games: list, start, play, ask for help."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import NonNegativeInt

from knobel.errors import KnobelError
from knobel.progress import Progress
from knobel.sudoku.play.moves import AutoFill
from knobel.sudoku.play.save_format import PuzzleRecord
from knobel.sudoku.play.saved_games import saved_games
from knobel.sudoku.play.worksheet import Worksheet
from knobel.web.refusals import Body
from knobel.web.slow_work import run_slow
from knobel.web.sudoku.actions import Action, obstacle
from knobel.web.sudoku.game_store import GameStore
from knobel.web.sudoku.records import Record, game_record, hint_record, sheet_record

router = APIRouter(prefix="/api/sudoku/games")

_GAMES_A_PAGE = 8


async def _shelf(request: Request) -> GameStore:
    shelf: GameStore = request.app.state.shelf
    return shelf


TheShelf = Annotated[GameStore, Depends(_shelf)]


class _NewGame(Body):
    puzzle: PuzzleRecord
    auto: AutoFill = "off"


class _Turn(Body):
    revision: str
    action: Action
    known_moves: NonNegativeInt = 0


@router.get("")
def list_games(shelf: TheShelf, start: Annotated[int, Query(ge=0)] = 0) -> Record:
    paths = saved_games()[start:]
    games = [_summary(shelf, path) for path in paths[:_GAMES_A_PAGE]]
    return {"games": games, "more": len(paths) > len(games)}


@router.post("")
def start_game(shelf: TheShelf, body: _NewGame) -> Record:
    game = Worksheet(body.puzzle.grid(), auto=body.auto)
    # A setting carried over from the last game must not take the whole puzzle away.
    return {
        "name": shelf.add(Worksheet(game.puzzle, auto="off") if game.solved else game).path.stem
    }


@router.get("/{name}")
def open_game(shelf: TheShelf, name: str) -> Record:
    return game_record(shelf.open(name))


@router.delete("/{name}")
def delete_game(shelf: TheShelf, name: str) -> Record:
    shelf.delete(name)
    return {}


@router.get("/{name}/file")
def saved_file(shelf: TheShelf, name: str) -> Response:
    return Response(shelf.open(name).game.to_json(), media_type="application/json")


@router.post("/{name}/actions")
async def act(request: Request, shelf: TheShelf, name: str, turn: _Turn) -> Record:
    def work(progress: Progress) -> Record:
        before = shelf.open(name, revision=turn.revision)
        game = before.game.copy()
        turn.action.carry_out(game, progress)
        return game_record(shelf.replace(before, game), known_moves=turn.known_moves)

    return await run_slow(request, work)


@router.get("/{name}/{question}")
async def ask(
    request: Request, shelf: TheShelf, name: str, question: Literal["hint", "mistake"]
) -> Record:
    def work(progress: Progress) -> Record:
        _path, revision, game = shelf.open(name)
        hint = game.hint(progress=progress) if question == "hint" else obstacle(game, progress)
        return hint_record(hint, game.puzzle) | {"revision": revision}

    return await run_slow(request, work)


def _summary(shelf: GameStore, path: Path) -> Record:
    try:
        game = shelf.open(path.stem).game
    except KnobelError as error:
        return {"name": path.stem, "error": error.cause}
    return {
        **sheet_record(game.puzzle),
        "name": path.stem,
        "saved": path.stat().st_mtime,
        "board": game.grid.cells,
        "free": game.free,
        "solved": game.solved,
    }
