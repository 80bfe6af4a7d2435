"""Routes that say whether a player is right so far, and only on request where not."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from knobel import sudoku
from knobel.app.routing import Body, route
from knobel.app.sudoku.game_store import GameStore
from knobel.app.sudoku.records import FirstLabel, Record, numbers
from knobel.progress import Progress
from knobel.sudoku.play.filled_grids import read_filled
from knobel.sudoku.play.save_format import PuzzleRecord
from knobel.sudoku.play.verifying import VerifyResult


class _Question(Body):
    show: bool = False


class _OnPaper(_Question):
    puzzle: PuzzleRecord
    code: Annotated[str | None, Field(max_length=200)] = None
    # The content of a file with the player's grid.
    filled: Base64Bytes | None = None


@route("POST", "sudoku/games/{name}/verify")
def verify_game(
    store: GameStore, name: str, body: _Question, progress: Progress, labels_from: FirstLabel = 0
) -> Record:
    game = store.open(name).game
    with sudoku.labels_from(labels_from):
        return _record(sudoku.verify(game.puzzle, filled=game, progress=progress), body)


@route("POST", "sudoku/puzzles/verify")
def verify_paper(body: _OnPaper, progress: Progress, labels_from: FirstLabel = 0) -> Record:
    puzzle = body.puzzle.grid()
    with sudoku.labels_from(labels_from):
        filled = (
            None if body.filled is None else read_filled(body.filled, puzzle, progress=progress)
        )
        return _record(
            sudoku.verify(puzzle, filled=filled, code=body.code, progress=progress), body
        )


def _record(result: VerifyResult, question: _Question) -> Record:
    record = {"right": result.right, "wrong": result.wrong, "text": result.text(show=question.show)}
    cells = {*result.cells, *result.struck_cells, *result.code_cells}
    # A code of the wrong length is wrong in no particular cell, so there is nothing to ask for.
    if question.show or not (result.right or cells):
        record["cells"] = numbers(sorted(cells), result.puzzle)
    return record
