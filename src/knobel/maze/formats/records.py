"""Mazes in JSON, as sites or as polygons."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from knobel.errors import KnobelError, Place
from knobel.maze.geometry.rings import edge
from knobel.maze.layout import Layout, Line
from knobel.maze.puzzle import Puzzle
from knobel.messages import _, quoted


def record_of(puzzle: Puzzle) -> dict[str, Any]:
    record = {
        "serial": puzzle.serial,
        "cells": puzzle.layout.cells,
        "sites": puzzle.sites,
        "polygons": puzzle.layout.polygons,
        "sketched": puzzle.layout.sketched or None,
        "lines": puzzle.layout.lines,
        "passable": None if puzzle.serial else puzzle.passable,
        "keys": puzzle.keys,
        "player_start": puzzle.player_start,
        "entrance": puzzle.entrance,
        "exit": puzzle.exit,
        "screenshot": puzzle.screenshot and asdict(puzzle.screenshot),
        "warnings": puzzle.warnings or None,
    }
    return {key: value for key, value in record.items() if value is not None}


def json_puzzles(value: object, place: Place) -> Iterator[Puzzle | KnobelError]:
    """One object, or a list of them."""
    is_list = isinstance(value, list) and any(isinstance(item, dict) for item in value)
    for number, record in enumerate(value if isinstance(value, list) and is_list else [value], 1):
        origin = place._replace(entry=number) if is_list else place
        try:
            yield _puzzle(record, origin)
        except KnobelError as error:
            yield error.at(origin)


def _puzzle(record: object, origin: Place) -> Puzzle:
    fields = (
        {key.lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    )
    layout = _layout(fields)
    serial = None if fields.get("serial") in (None, "") else str(fields["serial"])
    keys = _list(fields, "keys") or None
    passable = None if serial else _list(fields, "passable")

    def named_cell(key: str) -> str | None:
        return None if fields.get(key) is None else layout.cells[_cell(layout, fields[key])]

    return Puzzle(
        layout=layout,
        serial=serial,
        keys=None if keys is None else tuple(layout.cells[_cell(layout, key)] for key in keys),
        player_start=named_cell("player_start"),
        entrance=named_cell("entrance"),
        exit=named_cell("exit"),
        passable=None if passable is None else _lines(layout, passable),
        origin=origin,
    )


def _layout(fields: dict[str, Any]) -> Layout:
    names = _list(fields, "cells")
    if names is not None:
        if not all(type(name) in (str, int) for name in names):
            raise KnobelError(_("The field 'cells' must list the cells' names."))
        names = [str(name) for name in names]
    if polygons := _list(fields, "polygons"):
        if not all(isinstance(polygon, list) for polygon in polygons):
            raise KnobelError(_("Each polygon must be a list of points."))
        layout = Layout.from_polygons(polygons, cells=names)
        return replace(layout, sketched=fields.get("sketched") is True)
    if sites := _list(fields, "sites"):
        return Layout.from_sites(sites, cells=names)
    raise KnobelError(_("A maze in JSON is an object with 'sites' or 'polygons'."))


def _list(fields: dict[str, Any], key: str) -> list[Any] | None:
    value = fields.get(key)
    if value is not None and not isinstance(value, list):
        raise KnobelError(_("The field {name} must be a list.").format(name=quoted(key)))
    return value


def _cell(layout: Layout, reference: Any) -> int:
    if isinstance(reference, str):
        return layout.index(reference)
    if type(reference) in (int, float) and reference in range(len(layout.cells)):
        return int(reference)
    cause = _("{text} is neither a cell's name nor an index from 0 to {last}.")
    raise KnobelError(cause.format(text=quoted(reference), last=len(layout.cells) - 1))


def _lines(layout: Layout, pairs: list[Any]) -> tuple[Line, ...]:
    edges = set()
    for pair in pairs:
        cells = [_cell(layout, cell) for cell in pair] if isinstance(pair, list) else []
        if len(cells) != 2 or cells[1] not in layout.rings[cells[0]]:
            cause = _("{text} is not a line between two cells that touch.")
            raise KnobelError(cause.format(text=quoted(pair)))
        edges.add(edge(*cells))
    return layout.named(sorted(edges))
