"""The edition with no server, in Chromium: its download, its start, its moves and its kernel.

Run `make site` first. The argument is the folder with hard16_magictour_top44.txt. The peers are
Pyodide as npm ships it, the server, and the native kernel with baseline instructions.
"""

import statistics
import sys
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright

from knobel import _kernel, sudoku

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

from helpers.browsing import Server, drop, launch_chromium, start_game  # noqa: E402
from helpers.static_host import DIST, StaticHost  # noqa: E402

EXAMPLE = ROOT / "examples" / "hexadoku.txt"
PUZZLE = sudoku.parse(EXAMPLE.read_text())
ROUNDS = 5
BOARD = "[role=gridcell]:focus"

BARE_PYODIDE = """() => new Promise((resolve) => {
    const folder = `${location.origin}/tools/site/node_modules/pyodide/`;
    const source = `import { loadPyodide } from "${folder}pyodide.mjs";
        await loadPyodide({ indexURL: "${folder}" }); postMessage(0);`;
    const start = performance.now();
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    new Worker(url, { type: "module" }).onmessage = () => resolve(performance.now() - start);
})"""
# Until the page has the answer, which comes after the game is saved.
MOVES = """async (entries) => {
    const path = `sudoku/games/${location.hash.split("/").at(-1)}`;
    let game = await (await knobel.send(path)).json();
    const times = [];
    for (const [cell, symbol] of entries) {
        const turn = { revision: game.revision, action: { type: "enter", cells: [cell], symbol } };
        const start = performance.now();
        game = await (await knobel.send(`${path}/actions`, turn)).json();
        times.push(performance.now() - start);
    }
    return times;
}"""
# Through the worker's own binding, with a stand-in for the buffers that Python hands it.
KERNEL = """async ([url, grids, rounds]) => {
    const { loadKernel } = await import("/src/knobel/site/static/worker/kernel.js");
    const { gunzipped } = await import("/src/knobel/site/static/gunzip.js");
    const call = await loadKernel(await gunzipped(await (await fetch(url)).blob()).arrayBuffer());
    const buffer = (data) => ({
        getBuffer: () => ({ data, nbytes: data.length, itemsize: 1, release() {} }),
    });
    const solve = (grid) => call("search", 256, () => true, 4, 4, buffer(grid), buffer([]), 2);
    let found, best = Infinity;
    for (let round = 0; round < rounds; round++) {
        const start = performance.now();
        found = grids.map(solve);
        best = Math.min(best, performance.now() - start);
    }
    return [best / 1000, found.map(([count, first]) => [count, [...first]])];
}"""


def first_visit(browser: Browser, host: StaticHost) -> None:
    with browser.new_context(service_workers="block", locale="en-GB") as context:
        page = context.new_page()
        page.goto(f"{host.url}dist/site/")
        page.wait_for_selector("h1")
        drawn, had_progress = page.evaluate("performance.now()"), page.is_visible("#loading")
        page.wait_for_selector("#loading", state="hidden", timeout=0)
        ready = page.evaluate("performance.now()")
        drop(page, EXAMPLE.read_bytes())
        page.wait_for_selector(BOARD)
    print(f"Start page drawn after {drawn:.0f} ms, with progress: {had_progress}")
    print(f"Python ready after {ready:.0f} ms")
    megabytes = sum(size for _path, size in host.sent) / 1e6
    print(f"Transferred until a Hexadoku is playable: {megabytes:.2f} MB (target: at most 10)")


def starts(browser: Browser, host: StaticHost) -> None:
    own, bare = [], []
    with browser.new_context(service_workers="block") as context:
        with context.new_page() as page:
            page.goto(f"{host.url}dist/site/")
            drop(page, EXAMPLE.read_bytes())
            page.wait_for_selector(BOARD, timeout=0)
            game = page.url
        for _round in range(ROUNDS):
            with context.new_page() as page:
                page.goto(game)
                page.wait_for_selector(BOARD, timeout=0)
                own.append(page.evaluate("performance.now()"))
            with context.new_page() as page:
                page.goto(f"{host.url}examples/")
                bare.append(page.evaluate(BARE_PYODIDE))
    mine, peer = statistics.median(own), statistics.median(bare)
    print(f"A saved game playable: {mine:.0f} ms; bare Pyodide: {peer:.0f} ms")
    print(f"  ratio {mine / peer:.2f} (target: at most 2)")


def move_milliseconds(page: Page, url: str) -> float:
    """The 95th percentile, over every move that solves the example."""
    solution = sudoku.solve(PUZZLE).solution
    assert solution
    page.goto(url)
    start_game(page, PUZZLE)
    entries = [(cell, it) for cell, it in enumerate(solution.cells) if not PUZZLE.values[cell]]
    return statistics.quantiles(page.evaluate(MOVES, entries), n=20)[-1]


def moves(browser: Browser) -> None:
    times = []
    with TemporaryDirectory() as home:
        for edition in (StaticHost(DIST / "site"), Server(home)):
            with edition, browser.new_page(base_url=edition.url, service_workers="block") as page:
                times.append(move_milliseconds(page, edition.url))
    print(
        f"95% of moves answered within {times[0]:.0f} ms (target: 100); server: {times[1]:.0f} ms"
    )


def kernel(browser: Browser, host: StaticHost, puzzles: Path) -> None:
    grids = [grid.values for grid in sudoku.read(puzzles)]
    native = inf
    for _round in range(ROUNDS):
        start = perf_counter()
        expected = [_kernel.search(4, 4, it, (), 2, inf, bool, "baseline") for it in grids]
        native = min(native, perf_counter() - start)
    (archive,) = (DIST / "site" / "assets").glob("*-kernel.bin")
    with browser.new_page() as page:
        page.goto(f"{host.url}examples/")
        arguments = [f"/dist/site/assets/{archive.name}", list(map(list, grids)), ROUNDS]
        seconds, found = page.evaluate(KERNEL, arguments)
    assert [(count, bytes(first)) for count, first in found] == [it[:2] for it in expected]
    print(
        f"top44, same results: WebAssembly {seconds * 1000:.1f} ms; native {native * 1000:.1f} ms"
    )
    print(f"  {native / seconds:.2f} of the native speed (target: at least 0.25)")


def main() -> None:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        with StaticHost(ROOT) as host:
            first_visit(browser, host)
            starts(browser, host)
            kernel(browser, host, Path(sys.argv[1]) / "hard16_magictour_top44.txt")
        moves(browser)


if __name__ == "__main__":
    main()
