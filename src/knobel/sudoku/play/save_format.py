"""The saved game's JSON. docs/play.md describes it; every version must keep opening."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from knobel.errors import KnobelError
from knobel.files.sources import MAX_BYTES, document_too_large
from knobel.files.storage import SaveFile
from knobel.messages import _, printable
from knobel.progress import Progress, ignore_progress
from knobel.sudoku.alphabets import Alphabet
from knobel.sudoku.formats.records import record_of
from knobel.sudoku.formats.variants.geometry_fields import shape_from_fields
from knobel.sudoku.grid import Grid
from knobel.sudoku.play.history import History
from knobel.sudoku.play.moves import COLOURS, AutoFill, Change, MoveTree
from knobel.sudoku.save_signature import FORMAT, is_saved_game
from knobel.sudoku.shape import Shape, shape_of

__all__ = ["PuzzleRecord", "decode", "encode", "is_saved_game", "read", "write"]

VERSION = 4
_VERSION_FOR_VARIANTS = 4
# The operations that version 1 lacks, and the versions that brought them.
_VERSIONS = {"note": 2, "unnote": 2, "paint": 2, "grey": 3, "ungrey": 3}

_Pair = Annotated[list[int], Field(min_length=2, max_length=2)]


class _Model(BaseModel):
    # An unknown field would be lost at the next save.
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class PuzzleRecord(_Model):
    size: int
    box: _Pair | None
    symbols: list[str]
    puzzle: list[str | None]
    title: Any = None
    level: Any = None
    rating: float | None = None
    answer_cells: list[_Pair] = []
    cells: list[_Pair] | None = None
    units: list[list[int]] | None = None
    rules: list[str] | None = None
    allowed: dict[str, list[str]] | None = None
    also_at: dict[str, list[_Pair]] | None = None

    def grid(self) -> Grid:
        empty = Grid(self._shape(), tuple(self.symbols), bytes(len(self.puzzle)))
        return Grid(
            empty.shape,
            empty.symbols,
            bytes(0 if symbol is None else empty.value_of(symbol) for symbol in self.puzzle),
            answer_cells=tuple((row, column) for row, column in self.answer_cells),
            title=None if self.title is None else str(self.title),
            level=None if self.level is None else str(self.level),
            rating=self.rating,
        )

    def _shape(self) -> Shape:
        geometry = (self.cells, self.units, self.rules, self.allowed, self.also_at)
        if self.box and not any(geometry):
            return shape_of(*self.box)
        return shape_from_fields(vars(self), tuple(self.symbols))


class _SymbolChange(_Model):
    op: Literal["set", "remove", "restore", "note", "unnote"]
    cell: _Pair
    symbol: str


class _CellChange(_Model):
    op: Literal["erase", "grey", "ungrey"]
    cell: _Pair


class _Painting(_Model):
    op: Literal["paint"]
    cell: _Pair
    colour: Annotated[int, Field(ge=0, le=COLOURS)]


class _ModeChange(_Model):
    op: Literal["fill", "auto"]
    mode: AutoFill


_AnyChange = _SymbolChange | _CellChange | _Painting | _ModeChange


class _Move(_Model):
    parent: int
    kind: Annotated[str, Field(pattern=r"^[a-z-]{1,20}$")]
    changes: list[Annotated[_AnyChange, Field(discriminator="op")]]


class _Game(_Model):
    format: str
    version: Literal[1, 2, 3, 4]
    puzzle: PuzzleRecord
    auto: AutoFill
    # Each is checked as a `_Move` when its turn comes, so that a long game can be given up.
    moves: list[Any]
    current: int
    redo: list[int]
    marks: dict[str, int]
    opening_answer_cells: list[_Pair] | None = None


def read(file: SaveFile, progress: Progress) -> History:
    try:
        return decode(file.read(), progress)
    except KnobelError as error:
        raise error.at(file.place) from None


def write(file: SaveFile, history: History) -> None:
    content = encode(history)
    if len(content) > MAX_BYTES:
        raise document_too_large().at(file.place)
    file.write(content, check_replaceable=_check_replaceable)


def _check_replaceable(content: bytes) -> None:
    try:
        _unplayed(content, ignore_progress)
    except KnobelError as error:
        raise KnobelError(error.cause + " " + _("It was not overwritten.")) from None


def encode(history: History) -> bytes:
    puzzle, tree = history.puzzle, history.tree
    operations = {change.operation for node in tree.nodes for change in node.changes}
    # The lowest that will do, so that an older Knobel opens all that it can.
    version = max((_VERSIONS.get(operation, 1) for operation in operations), default=1)
    if not puzzle.shape.is_plain:
        version = _VERSION_FOR_VARIANTS
    notation = puzzle.shape, puzzle.symbols
    document = {
        "format": FORMAT,
        "version": version,
        "puzzle": record_of(replace(puzzle, seed=None, uncertain=None)),
        **({"opening_answer_cells": history.opening.answer_cells} if version >= 3 else {}),
        "auto": history.opening_auto,
        "current": tree.current,
        "redo": [node.redo for node in tree.nodes if len(node.children) > 1],
        "marks": tree.marks,
        "moves": [
            {"parent": it.parent, "kind": it.kind, "changes": _records(it.changes, *notation)}
            for it in tree.nodes[1:]
        ],
    }
    return json.dumps(document, check_circular=False).encode() + b"\n"


# The whole game is saved at every key press, but only its last move is new.
@lru_cache(maxsize=2**14)
def _records(
    changes: tuple[Change, ...], shape: Shape, symbols: Alphabet
) -> list[dict[str, object]]:
    def change_record(change: Change) -> dict[str, object]:
        operation, cell, value, mode = change
        if operation in ("fill", "auto"):
            return {"op": operation, "mode": mode}
        record: dict[str, object] = {"op": operation, "cell": shape.places[cell]}
        if operation == "paint":
            return record | {"colour": value}
        return record | ({"symbol": symbols[value - 1]} if value else {})

    return list(map(change_record, changes))


def decode(content: bytes, progress: Progress) -> History:
    history = _unplayed(content, progress)
    history.go(history.tree.current, progress)
    return history


def _unplayed(content: bytes, progress: Progress) -> History:
    """All is checked, but the board is still that of the opening."""
    if not is_saved_game(content):
        raise KnobelError(_("This is not a saved game."))
    with _faults_as_damage():
        document = json.loads(content)
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        cause = _(
            "This game was saved by a newer Knobel (format {version}). Update Knobel to open it."
        )
        raise KnobelError(cause.format(version=version))
    with _faults_as_damage():
        game = _Game.model_validate(document)
        puzzle = game.puzzle.grid()
        if (opening := game.opening_answer_cells) is not None:
            puzzle = puzzle.with_answer_cells((row, column) for row, column in opening)
    return History(puzzle, game.auto, _tree(game, puzzle, progress))


@contextmanager
def _faults_as_damage(*location: object) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, (*location, *fault["loc"])))
        raise _damaged(f"{where}: {fault['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise _damaged(str(error)) from None


def _damaged(reason: str) -> KnobelError:
    return KnobelError(_("The saved game is damaged ({reason}).").format(reason=printable(reason)))


def _tree(game: _Game, puzzle: Grid, progress: Progress) -> MoveTree:
    tree = MoveTree()
    for index, record in enumerate(game.moves):
        progress(0)
        with _faults_as_damage("moves", index):
            move = _Move.model_validate(record)
            changes = tuple(_change(change, puzzle) for change in move.changes)
            tree.append(tree.find(move.parent), move.kind, changes)
    with _faults_as_damage():
        for number in map(tree.find, game.redo):
            if number:
                tree.nodes[tree.nodes[number].parent].redo = number
        tree.current = tree.find(game.current)
        for name, number in game.marks.items():
            tree.mark(name, tree.find(number))
    return tree


def _change(record: _AnyChange, puzzle: Grid) -> Change:
    if isinstance(record, _ModeChange):
        return Change(record.op, mode=record.mode)
    row, column = record.cell
    cell = puzzle.shape.cell_at.get((row, column))
    if cell is None or (puzzle[row, column] and record.op not in ("paint", "grey", "ungrey")):
        raise KnobelError(_("A move changes a given, or a cell outside the grid."))
    if isinstance(record, _Painting):
        return Change("paint", cell, record.colour)
    value = puzzle.value_of(record.symbol) if isinstance(record, _SymbolChange) else 0
    return Change(record.op, cell, value)
