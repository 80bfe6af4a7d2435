"""What only the edition without a server has. The other scenarios run against it as well."""

import ast
import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from knobel import maze, sudoku
from knobel.sudoku.formats.records import record_of

from helpers.browsing import call_api, drop, paste, start_game
from helpers.firefox import FIREFOX, firefox
from helpers.static_host import StaticHost
from helpers.sudoku_pages import PUZZLE, button, expect_cell, messages, press
from helpers.support import HEXADOKU, MAZE, ROOT, make_grid

MODULE = next(maze.read(MAZE))

slow = pytest.mark.slow
site_only = pytest.mark.site_only


def expect_route(page):
    drop(page, MAZE.read_bytes())
    expect(page.locator(".maze-taps b")).to_have_text(list(maze.solve(MODULE).route))


@site_only
def test_the_single_file_plays_both_puzzles_with_no_network(page, dist):
    page.context.set_offline(True)
    page.goto((dist / "knobel.html").as_uri())
    expect(button(page, "Read")).to_be_visible()
    drop(page, HEXADOKU.read_bytes())
    page.wait_for_selector("[role=gridcell]:focus")
    press(page, "4")
    expect_cell(page, "r0c0", "4, entered")
    page.reload()
    expect_cell(page, "r0c0", "4, entered")
    page.get_by_role("link", name="Voronoi Maze").click()
    expect(page.locator(".maze-desk")).to_be_visible()
    expect_route(page)


def test_the_stand_in_for_the_kernel_has_all_its_functions():
    def signatures(path):
        nodes = ast.walk(ast.parse((ROOT / "src" / "knobel" / path).read_text()))
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        return {(it.name, *(argument.arg for argument in it.args.args)) for it in functions}

    assert signatures("_kernel.pyi") <= signatures("site/wasm_kernel.py")


@slow
def test_the_single_file_works_in_firefox(dist, tmp_path):
    if not FIREFOX:
        pytest.skip("this test needs Firefox on the PATH")
    link = sudoku.convert(PUZZLE, to="link", base=(dist / "knobel.html").as_uri())
    entered = 'body:not(:has([data-waiting])) [aria-label^="r0c0, 4, entered"]'
    with firefox(tmp_path) as browser:
        browser.command("Navigate", url=link)
        browser.type('[role=gridcell][aria-label^="r0c0,"]', "4")
        browser.find(entered)
        browser.command("Refresh")
        browser.find(entered)


@slow
def test_under_a_sub_path_it_works_offline_and_updates_without_losing_a_game(
    browser, dist, tmp_path
):
    folder = Path(shutil.copytree(dist / "site", tmp_path / "some" / "where"))
    with browser.new_context(locale="en-GB") as context:
        page, requested = context.new_page(), []
        context.set_default_timeout(120_000)
        context.on("request", lambda request: requested.append(request.url))
        with StaticHost(tmp_path) as host:
            page.goto(f"{host.url}some/where/")
            paste(page, HEXADOKU.read_text())
            page.wait_for_selector("[role=gridcell]:focus")
            press(page, "4")
            page.wait_for_function("() => navigator.serviceWorker.controller")
            script = folder / "service-worker.js"
            # The host tells a file's versions apart by whole seconds.
            later = script.stat().st_mtime + 3600
            script.write_text(script.read_text().replace('VERSION = "', 'VERSION = "next '))
            os.utime(script, (later, later))
            page.reload()
            expect(messages(page)).to_contain_text("A new version")
            expect_cell(page, "r0c0", "4, entered")
        # The host is gone, and the maze's libraries have not been used yet.
        page.reload()
        expect_cell(page, "r0c0", "4, entered")
        page.get_by_role("link", name="Voronoi Maze").click()
        expect(page.locator(".maze-desk")).to_be_visible()
        expect_route(page)
    assert all(url.removeprefix("blob:").startswith(host.url) for url in requested)


@site_only
def test_python_gives_the_same_results_as_on_the_command_line(page, site, cli):
    site.sent.clear()
    name = call_api(page, "sudoku/daily", {"date": "2026-03-01"})["name"]
    made = cli("sudoku generate --level medium --answer-cells --seed 20260301 --json").record
    daily = call_api(page, f"sudoku/games/{name}")["puzzle"]
    assert (daily["puzzle"], daily["answer_cells"]) == (made["puzzle"], made["answer_cells"])
    assert sum(size for _path, size in site.sent) < 10_000_000

    for grid in (PUZZLE, make_grid((2, 3), "1-6", share=0.1), make_grid((5, 5), "A-Y", share=0.8)):
        status = call_api(page, "sudoku/puzzles/status", {"puzzle": record_of(grid)})["status"]
        assert status == sudoku.solve(grid).status


@site_only
def test_spreadsheets_are_read_and_pictures_are_not(page, tmp_path):
    from openpyxl import Workbook

    workbook = Workbook()
    for start in range(0, 256, 16):
        workbook.active.append(PUZZLE.cells[start : start + 16])
    workbook.save(tmp_path / "puzzle.xlsx")
    (entry,) = call_api(page, "sudoku/read", (tmp_path / "puzzle.xlsx").read_bytes())["entries"]
    assert entry["puzzle"]["puzzle"] == list(PUZZLE.cells)
    drop(page, b"\x89PNG\r\n\x1a\n")
    expect(page.locator(".message.error")).to_contain_text("installed on a computer")
    expect(page.get_by_text("Paste or drop text")).not_to_contain_text("photo")


# A booklet of these, with solutions, takes far longer than a second worker needs to start.
LARGEST_EMPTY = {
    "size": 36,
    "box": [6, 6],
    "symbols": [str(number) for number in range(1, 37)],
    "puzzle": [None] * 36**2,
}


@site_only
def test_slow_work_holds_up_no_move_and_ends_when_cancelled(page):
    start_game(page, PUZZLE)
    first_worker = page.workers[0]
    page.evaluate(
        """(order) => {
          window.slow = new AbortController();
          knobel.send("sudoku/setter/booklet", order, { signal: slow.signal })
            .catch(() => {}).finally(() => { window.hasEnded = true; });
        }""",
        {"puzzles": [LARGEST_EMPTY] * 200},
    )
    press(page, "4")
    expect_cell(page, "r0c0", "4, entered")
    assert not page.evaluate("window.hasEnded")
    with first_worker.expect_event("close"):
        page.evaluate("slow.abort()")
    press(page, "ArrowRight 7")
    expect_cell(page, "r0c1", "7, entered")


@site_only
def test_a_move_that_finds_the_storage_full_is_not_made(page):
    start_game(page, PUZZLE)
    page.evaluate(
        """() => { IDBObjectStore.prototype.put = function () {
          const error = new DOMException("", "QuotaExceededError");
          Object.defineProperty(this.transaction, "error", { value: error });
          this.transaction.abort();
        } }"""
    )
    press(page, "4")
    expect(messages(page)).to_contain_text("storage is full")
    expect_cell(page, "r0c0", "empty")


@site_only
def test_with_storage_forbidden_games_last_while_the_page_is_open(page):
    page.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
          const get = () => { throw new DOMException("", "SecurityError"); };
          Object.defineProperty(window, name, { get, configurable: true });
        }"""
    )
    start_game(page, PUZZLE)
    expect(messages(page)).to_contain_text("does not let Knobel save")
    press(page, "4")
    expect_cell(page, "r0c0", "4, entered")


@site_only
def test_the_start_page_is_drawn_before_python_has_loaded(page, assert_accessible):
    held = []
    page.route("**/*-python.bin", lambda route: held.append(route))
    page.goto("/")
    expect(button(page, "Today's Hexadoku")).to_be_visible()
    expect(page.locator("#loading")).to_contain_text("MB")
    assert_accessible()
    held[0].fulfill(body="cut short")
    expect(messages(page)).to_contain_text("could not be loaded")


@slow
def test_the_manifest_names_icons_that_are_there(dist):
    manifest = json.loads((dist / "site" / "manifest.json").read_text())
    assert all((dist / "site" / icon["src"]).is_file() for icon in manifest["icons"])
