"""The saved game's JSON. docs/play.md describes it; every version must keep opening."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

import webencodings
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from knobel.errors import KnobelError
from knobel.files.sources import MAX_BYTES, document_too_large
from knobel.files.storage import SaveFile
from knobel.messages import _, printable
from knobel.sudoku.alphabets import Alphabet
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.grid import Grid
from knobel.sudoku.play.moves import COLOURS, AutoFill, Change, MoveTree
from knobel.sudoku.shape import shape_of

__all__ = [
    "PuzzleRecord",
    "SaveFile",
    "Saved",
    "decode",
    "encode",
    "is_saved_game",
    "read",
    "write",
]

FORMAT = "knobel-sudoku-game"
VERSION = 2
_OPERATIONS_NEW_IN_2 = ("note", "unnote", "paint")

_Pair = Annotated[list[int], Field(min_length=2, max_length=2)]


class Saved(NamedTuple):
    puzzle: Grid
    # The mode at the opening position.
    auto: AutoFill
    tree: MoveTree


class _Model(BaseModel):
    # An unknown field would be lost at the next save.
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class PuzzleRecord(_Model):
    size: int
    box: _Pair
    symbols: list[str]
    puzzle: list[str | None]
    title: Any = None
    level: Any = None
    rating: float | None = None
    answer_cells: list[_Pair] = []

    def grid(self) -> Grid:
        empty = Grid(shape_of(*self.box), tuple(self.symbols), bytes(len(self.puzzle)))
        return Grid(
            empty.shape,
            empty.symbols,
            bytes(0 if symbol is None else empty.value_of(symbol) for symbol in self.puzzle),
            answer_cells=tuple((row, column) for row, column in self.answer_cells),
            title=None if self.title is None else str(self.title),
            level=None if self.level is None else str(self.level),
            rating=self.rating,
        )


class _SymbolChange(_Model):
    op: Literal["set", "remove", "restore", "note", "unnote"]
    cell: _Pair
    symbol: str


class _Erasure(_Model):
    op: Literal["erase"]
    cell: _Pair


class _Painting(_Model):
    op: Literal["paint"]
    cell: _Pair
    colour: Annotated[int, Field(ge=0, le=COLOURS)]


class _ModeChange(_Model):
    op: Literal["fill", "auto"]
    mode: AutoFill


_AnyChange = _SymbolChange | _Erasure | _Painting | _ModeChange


class _Move(_Model):
    parent: int
    kind: Annotated[str, Field(pattern=r"^[a-z-]{1,20}$")]
    changes: list[Annotated[_AnyChange, Field(discriminator="op")]]


class _Game(_Model):
    format: str
    version: Literal[1, 2]
    puzzle: PuzzleRecord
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
    content = encode(saved)
    if len(content) > MAX_BYTES:
        raise document_too_large().at(file.place)
    file.write(content, check_replaceable=_check_replaceable)


def _check_replaceable(content: bytes) -> None:
    try:
        decode(content)
    except KnobelError as error:
        raise KnobelError(error.cause + " " + _("It was not overwritten.")) from None


def encode(saved: Saved) -> bytes:
    puzzle, nodes = saved.puzzle, saved.tree.nodes
    operations = {change.operation for node in nodes for change in node.changes}
    document = {
        "format": FORMAT,
        # The lowest that will do, so that an older Knobel opens all that it can.
        "version": 1 if operations.isdisjoint(_OPERATIONS_NEW_IN_2) else 2,
        "puzzle": record_of(replace(puzzle, uncertain=None)),
        "auto": saved.auto,
        "current": saved.tree.current,
        "redo": [node.redo for node in nodes if len(node.children) > 1],
        "marks": saved.tree.marks,
    }
    moves = (_move_json(it.parent, it.kind, it.changes, puzzle.symbols) for it in nodes[1:])
    return f'{json.dumps(document)[:-1]}, "moves": [{", ".join(moves)}]}}\n'.encode()


# The whole game is saved at every key press, but only its last move is new.
@lru_cache(maxsize=2**14)
def _move_json(parent: int, kind: str, changes: tuple[Change, ...], symbols: Alphabet) -> str:
    def change_record(change: Change) -> dict[str, object]:
        operation, cell, value, mode = change
        if operation in ("fill", "auto"):
            return {"op": operation, "mode": mode}
        record: dict[str, object] = {"op": operation, "cell": divmod(cell, len(symbols))}
        if operation == "paint":
            return record | {"colour": value}
        return record | ({"symbol": symbols[value - 1]} if value else {})

    return json.dumps({"parent": parent, "kind": kind, "changes": [*map(change_record, changes)]})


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
    puzzle, tree = game.puzzle.grid(), MoveTree()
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


def _change(record: _AnyChange, puzzle: Grid) -> Change:
    if isinstance(record, _ModeChange):
        return Change(record.op, mode=record.mode)
    row, column = record.cell
    is_inside = 0 <= row < puzzle.size and 0 <= column < puzzle.size
    if is_inside and isinstance(record, _Painting):
        return Change("paint", row * puzzle.size + column, record.colour)
    if not is_inside or puzzle[row, column]:
        raise KnobelError(_("A move changes a given, or a cell outside the grid."))
    value = puzzle.value_of(record.symbol) if isinstance(record, _SymbolChange) else 0
    return Change(record.op, row * puzzle.size + column, value)
