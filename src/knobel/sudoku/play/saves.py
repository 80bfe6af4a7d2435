"""The saved game's JSON. docs/play.md describes it; every version must keep opening."""

import json
from typing import Annotated, Any, Literal, NamedTuple

import webencodings
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from knobel.errors import KnobelError
from knobel.messages import _, printable
from knobel.sources import MAX_BYTES, document_too_large
from knobel.storage import SaveFile
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.grid import Grid
from knobel.sudoku.play.moves import AutoFill, Change, MoveTree
from knobel.sudoku.shape import shape_of

__all__ = ["SaveFile", "Saved", "decode", "is_saved_game", "read", "write"]

FORMAT = "knobel-sudoku-game"
VERSION = 1

_Pair = Annotated[list[int], Field(min_length=2, max_length=2)]


class Saved(NamedTuple):
    puzzle: Grid
    # The mode at the opening position.
    auto: AutoFill
    tree: MoveTree


class _Model(BaseModel):
    # An unknown field would be lost at the next save.
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class _Puzzle(_Model):
    size: int
    box: _Pair
    symbols: list[str]
    puzzle: list[str | None]
    title: Any = None
    level: Any = None
    rating: float | None = None
    answer_cells: list[_Pair] = []


class _SymbolChange(_Model):
    op: Literal["set", "remove", "restore"]
    cell: _Pair
    symbol: str


class _Erasure(_Model):
    op: Literal["erase"]
    cell: _Pair


class _ModeChange(_Model):
    op: Literal["fill", "auto"]
    mode: AutoFill


class _Move(_Model):
    parent: int
    kind: Annotated[str, Field(pattern=r"^[a-z-]{1,20}$")]
    changes: list[Annotated[_SymbolChange | _Erasure | _ModeChange, Field(discriminator="op")]]


class _Game(_Model):
    format: str
    version: Literal[1]
    puzzle: _Puzzle
    auto: AutoFill
    moves: list[_Move]
    current: int
    redo: list[int]
    marks: dict[str, int]


def is_saved_game(content: bytes) -> bool:
    """Does it claim to be one? It may still be damaged."""
    return FORMAT in webencodings.decode(content, "utf-8")[0]


def read(file: SaveFile) -> Saved:
    try:
        return decode(file.read())
    except KnobelError as error:
        raise error.at(file.place) from None


def write(file: SaveFile, saved: Saved) -> None:
    content = _encode(saved)
    if len(content) > MAX_BYTES:
        raise document_too_large().at(file.place)
    file.write(content, check_replaceable=_check_replaceable)


def _check_replaceable(content: bytes) -> None:
    try:
        decode(content)
    except KnobelError as error:
        raise KnobelError(error.cause + " " + _("It was not overwritten.")) from None


def _encode(saved: Saved) -> bytes:
    puzzle, nodes = saved.puzzle, saved.tree.nodes

    def change_record(change: Change) -> dict[str, object]:
        if change.operation in ("fill", "auto"):
            return {"op": change.operation, "mode": change.mode}
        cell, symbol = puzzle.mark(change.cell, change.value)
        return {"op": change.operation, "cell": cell} | ({"symbol": symbol} if symbol else {})

    document = {
        "format": FORMAT,
        "version": VERSION,
        "puzzle": record_of(puzzle),
        "auto": saved.auto,
        "moves": [
            {
                "parent": node.parent,
                "kind": node.kind,
                "changes": [*map(change_record, node.changes)],
            }
            for node in nodes[1:]
        ],
        "current": saved.tree.current,
        "redo": [node.redo for node in nodes if len(node.children) > 1],
        "marks": saved.tree.marks,
    }
    return json.dumps(document).encode() + b"\n"


def decode(content: bytes) -> Saved:
    if not is_saved_game(content):
        raise KnobelError(_("This is not a saved game."))
    try:
        document = json.loads(content)
        version = document.get("version") if isinstance(document, dict) else None
        if not (isinstance(version, int) and version > VERSION):
            return _saved(_Game.model_validate(document))
    except ValidationError as error:
        fault = error.errors()[0]
        raise _damaged(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise _damaged(str(error)) from None
    cause = _("This game was saved by a newer Knobel (format {version}). Update Knobel to open it.")
    raise KnobelError(cause.format(version=version))


def _damaged(reason: str) -> KnobelError:
    return KnobelError(_("The saved game is damaged ({reason}).").format(reason=printable(reason)))


def _saved(game: _Game) -> Saved:
    puzzle, tree = _puzzle(game.puzzle), MoveTree()
    for move in game.moves:
        changes = tuple(_change(change, puzzle) for change in move.changes)
        tree.append(tree.find(move.parent), move.kind, changes)
    for number in map(tree.find, game.redo):
        if number:
            tree.nodes[tree.nodes[number].parent].redo = number
    tree.current = tree.find(game.current)
    for name, number in game.marks.items():
        tree.mark(name, tree.find(number))
    return Saved(puzzle, game.auto, tree)


def _puzzle(record: _Puzzle) -> Grid:
    empty = Grid(shape_of(*record.box), tuple(record.symbols), bytes(len(record.puzzle)))
    return Grid(
        empty.shape,
        empty.symbols,
        bytes(0 if symbol is None else empty.value_of(symbol) for symbol in record.puzzle),
        answer_cells=tuple((row, column) for row, column in record.answer_cells),
        title=None if record.title is None else str(record.title),
        level=None if record.level is None else str(record.level),
        rating=record.rating,
    )


def _change(record: _SymbolChange | _Erasure | _ModeChange, puzzle: Grid) -> Change:
    if isinstance(record, _ModeChange):
        return Change(record.op, mode=record.mode)
    row, column = record.cell
    if not (0 <= row < puzzle.size and 0 <= column < puzzle.size) or puzzle[row, column]:
        raise KnobelError(_("A move changes a given, or a cell outside the grid."))
    value = puzzle.value_of(record.symbol) if isinstance(record, _SymbolChange) else 0
    return Change(record.op, row * puzzle.size + column, value)
