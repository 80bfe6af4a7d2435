import random
from dataclasses import replace

import pytest

from knobel.sudoku.formats.records import record_of
from knobel.sudoku.play.selection_game import SelectionGame
from knobel.sudoku.render.canvas import candidate_place

from helpers.browsing import call_api, start_game
from helpers.sudoku_pages import (
    SMALL,
    cell,
    open_start,
)
from helpers.support import make_grid


def outcomes(page, module, expression, cases):
    """What an expression over the module's exports and each `it` gives in the page."""
    open_start(page)
    script = f"""async (cases) => {{
        const exports = await import("./sudoku/{module}");
        return cases.map((it) => {expression});
    }}"""
    return page.evaluate(script, cases)


@pytest.mark.server_only
def test_the_preview_of_a_note_is_what_python_makes_of_it(page):
    rng = random.Random(1)
    name = call_api(page, "sudoku/games", {"puzzle": record_of(SMALL)})["name"]
    game, cases, notes = call_api(page, f"sudoku/games/{name}"), [], []
    free = [number for number, it in enumerate(game["cells"]) if it["candidates"]][:5]
    for _move in range(30):
        # Cell 0 is there as one in which a note may not be possible.
        cells = [*rng.sample(free, rng.randint(1, 3)), 0]
        symbol = str(game["cells"][cells[0]]["candidates"][0])
        action = {"type": "note", "cells": cells, "symbol": symbol}
        cases.append([game, action])
        turn = {"revision": game["revision"], "action": action}
        game = call_api(page, f"sudoku/games/{name}/actions", turn)
        notes.append([it["notes"] for it in game["cells"]])
    expression = "new exports.KeyPreview().after(...it).cells.map((cell) => cell.notes)"
    assert outcomes(page, "game/session/key-preview.js", expression, cases) == notes
    assert len(set(map(str, notes))) > 10


@pytest.mark.server_only
def test_the_editor_orders_grey_cells_as_a_game_does(page):
    rng = random.Random(2)
    cases, orders = [], []
    for _case in range(100):
        grey = [divmod(it, 6) for it in rng.sample(range(8), rng.randint(0, 3))]
        chosen = rng.sample(range(8), rng.randint(1, 2))
        game = SelectionGame(replace(SMALL, answer_cells=tuple(grey)), auto="off")
        cases.append([{"puzzle": record_of(game.puzzle)}, chosen])
        game.toggle_grey([divmod(it, 6) for it in chosen])
        orders.append([list(it) for it in game.puzzle.answer_cells])
    expression = "exports.greyToggled(...it).puzzle.answer_cells"
    assert outcomes(page, "editor/changes.js", expression, cases) == orders


@pytest.mark.slow
@pytest.mark.parametrize("box", [(2, 3), (2, 4), (4, 2), (3, 3), (2, 5), (3, 4), (4, 4)])
def test_candidates_stand_where_python_draws_them(page, box):
    size = box[0] * box[1]
    puzzle = make_grid(box, f"1-{size}", share=0)
    start_game(page, puzzle)
    on_screen = cell(page, "r1c1").evaluate(
        """cell => [...cell.children].flatMap((place) => {
            const [outer, inner] = [cell, place].map((it) => it.getBoundingClientRect());
            return [inner.x + inner.width / 2 - outer.x, inner.y + inner.height / 2 - outer.y]
                .map((it) => it / outer.width);
        })"""
    )
    on_paper = [it for value in range(1, size + 1) for it in candidate_place(puzzle, 0, value)]
    assert on_screen == pytest.approx(on_paper, abs=0.01)
