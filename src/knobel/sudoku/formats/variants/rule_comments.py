"""A variant's rules as `# key: value` comments above its grid. docs/variants.md describes them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase, digits

from knobel.errors import KnobelError
from knobel.messages import _, quoted
from knobel.sudoku.formats.raw_grid import RULE_KEYS
from knobel.sudoku.grid import Grid
from knobel.sudoku.labels import cells_name, parse_cells
from knobel.sudoku.shape import Shape, shape_of
from knobel.sudoku.variants import named, outlines
from knobel.sudoku.variants.variant import definition_of, extended

_REGION_LETTERS = ascii_uppercase + digits
_NAMES_OF_UNITS = ("diagonal", "windoku", "disjoint")


def with_stated_rules(grid: Grid, settings: Mapping[str, str]) -> Grid:
    """`grid` has the right cells already: those of one grid, or of its outline."""
    shape, symbols = grid.shape, grid.symbols
    if "regions" in settings:
        shape = _jigsaw(settings["regions"], grid)

    def cells(text: str) -> list[int]:
        places = parse_cells(text.strip(), grid.axis)
        if outside := [place for place in places if place not in shape.cell_at]:
            cause = _("The cell {cell} lies outside the grid.")
            raise KnobelError(cause.format(cell=grid.cell_name(outside[0])))
        return [shape.cell_at[place] for place in places]

    shape = extended(shape, units=map(cells, settings.get("extra", "").splitlines()))
    for remainder, key in enumerate(("even", "odd")):
        for line in settings.get(key, "").splitlines():
            shape = named.with_parities(shape, symbols, dict.fromkeys(cells(line), remainder))
    for line in settings.get("allowed", "").splitlines():
        allowed, _word, where = line.rpartition(" in ")
        values = [grid.value_of(symbol) for symbol in allowed.split() or [line]]
        shape = extended(shape, allowed=dict.fromkeys(cells(where), values))
    return with_names(replace(grid, shape=shape), named.parse_names(settings.get("variant", "")))


def with_names(grid: Grid, names: Sequence[str]) -> Grid:
    """Add the named rules. A name whose cells only the file can give must be borne out by it."""
    shape = grid.shape
    for name in names:
        if name == "jigsaw" and not any(role.kind == "region" for role in shape.roles):
            cause = _("A jigsaw needs its regions, in lines such as '# regions: A A A B B B'.")
            raise KnobelError(cause, grid.origin)
        if name == "odd-even" and not shape.forbidden:
            cause = _("An odd-even puzzle needs its marks, in lines such as '# odd: r1c1,r2c5'.")
            raise KnobelError(cause, grid.origin)
        if name in named.OUTLINES and not _has_outline(shape, name):
            cause = _("This puzzle does not have the outline of a {name}.")
            raise KnobelError(cause.format(name=name), grid.origin)
    return replace(grid, shape=named.with_rules(shape, grid.symbols, names))


def is_usable(key: str, value: str) -> bool:
    """Other programs use some of the keys too, for rules in their own words."""
    if key == "variant":
        return set(value.lower().replace(",", " ").split()) <= set(named.NAMES)
    return key in RULE_KEYS


def _has_outline(shape: Shape, name: str) -> bool:
    if not shape.box:
        return False
    return named.OUTLINES[name](shape_of(*shape.box)).cell_at.keys() == shape.cell_at.keys()


def _jigsaw(text: str, grid: Grid) -> Shape:
    size, words = grid.size, re.findall(r"[^\W_]+", text.upper())
    marks = words if len(words) == size**2 else "".join(words)
    if len(marks) != size**2 or grid.shape.cell_count != size**2:
        cause = _("The regions name {count} cells, but one grid has {needed}.")
        raise KnobelError(cause.format(count=len(marks), needed=size**2))
    regions: dict[str, list[int]] = defaultdict(list)
    for cell, mark in enumerate(marks):
        regions[mark].append(cell)
    for mark, cells in regions.items():
        if len(cells) != size:
            cause = _("Region {name} has {count} cells instead of {needed}.")
            raise KnobelError(cause.format(name=quoted(mark), count=len(cells), needed=size))
    return named.jigsaw(size, regions.values())


def rule_comments(grid: Grid) -> list[tuple[str, str]]:
    """Raises KnobelError for a geometry that only a record can hold."""
    shape, outline = grid.shape, _outline(grid)
    if outline is None or outline[0].places != shape.places:
        raise KnobelError(_("Only JSON can hold this puzzle's cells and rules."), grid.origin)
    base, names, comments = outline
    names += definition_of(shape).rules
    wanted = set(definition_of(shape).units)
    for name in _NAMES_OF_UNITS if base.box else _NAMES_OF_UNITS[:1]:
        more = named.with_rules(base, grid.symbols, [name])
        if more != base and wanted.issuperset(definition_of(more).units):
            base, names = more, [*names, name]
    for unit in sorted(wanted.difference(definition_of(base).units)):
        comments.append(("extra", _cells_text(grid, unit)))
    return [("variant", ", ".join(names))] * bool(names) + comments + list(_limits(grid))


def _outline(grid: Grid) -> tuple[Shape, list[str], list[tuple[str, str]]] | None:
    """The shape of the grids alone, and the names and comments that say it."""
    shape, size = grid.shape, grid.size
    regions = [it for it, role in zip(shape.units, shape.roles, strict=True) if role[0] == "region"]
    if regions and shape.cell_count == size**2:
        letters = {cell: _REGION_LETTERS[at] for at, it in enumerate(regions) for cell in it}
        rows = [" ".join(letters[cell] for cell in row) for row in shape.units[:size]]
        return named.jigsaw(size, regions), ["jigsaw"], [("regions", row) for row in rows]
    if not shape.box:
        return None
    plain, corners = shape_of(*shape.box), cells_name(shape.corners, grid.axis)
    options = [(plain, list[str](), list[tuple[str, str]]())]
    options += [(make(plain), [name], []) for name, make in named.OUTLINES.items()]
    options.append((outlines.overlapping(plain, shape.corners), [], [("grids", corners)]))
    units = set(definition_of(shape).units)
    fitting = (it for it in options if it[0].cell_at == shape.cell_at)
    return next((it for it in fitting if units.issuperset(definition_of(it[0]).units)), None)


def _limits(grid: Grid) -> Iterator[tuple[str, str]]:
    cells_by_values: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for cell, values in definition_of(grid.shape).allowed:
        cells_by_values[values].append(cell)
    keys = dict(zip(named.values_by_parity(grid.symbols), ("even", "odd"), strict=True))
    for values, cells in cells_by_values.items():
        symbols = " ".join(grid.symbols[value - 1] for value in values)
        for start in range(0, len(cells), grid.size):
            where = _cells_text(grid, cells[start : start + grid.size])
            yield (keys[values], where) if values in keys else ("allowed", f"{symbols} in {where}")


def _cells_text(grid: Grid, cells: Sequence[int]) -> str:
    return cells_name([grid.shape.places[cell] for cell in cells], grid.axis)
