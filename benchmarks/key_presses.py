"""From a key press in Chromium to the frame that shows it, with all candidates on.

A second time runs until the frame that also shows what follows from it, as the server has saved it.
"""

import statistics
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from knobel import sudoku
from knobel.sudoku.play.selection_game import SelectionGame

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))

from helpers.browsing import Server, launch_chromium, start_game  # noqa: E402

PRESSES = 200
EARLIER_MOVES = 1000
TARGET_MILLISECONDS = 50

# A message posted during a frame is delivered once that frame has been laid out and painted.
STOPWATCH = """() => {
    let pressed, drawn, answered;
    const watch = () => {
        const { promise, resolve } = Promise.withResolvers();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - pressed);
        return { promise, stop: () => requestAnimationFrame(() => port2.postMessage(0)) };
    };
    window.nextTimes = () => {
        [drawn, answered] = [watch(), watch()];
        window.times = Promise.all([drawn.promise, answered.promise]);
    };
    addEventListener("keydown", (event) => { pressed = event.timeStamp; }, { capture: true });
    new MutationObserver((changes) => {
        if (changes.some((change) => change.attributeName !== "data-waiting")) drawn.stop();
        if (!document.querySelector("[data-waiting]")) answered.stop();
    }).observe(
        document.querySelector(".board-frame") ?? document.body,
        { subtree: true, attributeFilter: ["aria-label", "aria-selected", "data-waiting"] },
    );
}"""
# The peer: the least that a page can do about a key.
BARE_PAGE = """<div role=grid></div><script>
onkeydown = (event) => Object.assign(document.querySelector("div"), {
    ariaLabel: event.key, textContent: event.timeStamp });
</script>"""


def keys_for(puzzle: sudoku.Grid, solution: sudoku.Grid) -> Iterator[str]:
    """Down the board. In each free cell: a note, the right symbol, undo and redo."""
    for cell, symbol in enumerate(solution.cells):
        if not puzzle.values[cell]:
            key = f"Digit{symbol}" if str(symbol).isdigit() else f"Key{symbol}"
            yield from (f"Shift+{key}", key, "Control+z", "Control+y")
        yield "ArrowDown" if cell % puzzle.size == puzzle.size - 1 else "ArrowRight"
        if cell % puzzle.size == puzzle.size - 1:
            yield "Home"


def milliseconds(page: Page, keys: list[str]) -> list[tuple[float, ...]]:
    """The times until drawn, and those until answered."""
    page.evaluate(STOPWATCH)
    times = []
    for number, key in enumerate(keys):
        # Uneven pauses, so that presses fall anywhere between two frames.
        page.wait_for_timeout(20 + number % 17)
        page.evaluate("nextTimes()")
        page.keyboard.press(key)
        times.append(page.evaluate("times"))
    return list(zip(*times, strict=True))


def long_game(puzzle: sudoku.Grid) -> bytes:
    game = SelectionGame(puzzle, auto="off")
    for move in range(EARLIER_MOVES):
        game.toggle_colour([divmod(move % 256, 16)], 1)
    return game.to_json()


def main() -> None:
    puzzle = sudoku.parse((ROOT / "examples" / "hexadoku.txt").read_text())
    solution = sudoku.solve(puzzle).solution
    assert solution
    empty = replace(puzzle, values=bytes(256))
    scenes = {
        "examples/hexadoku.txt": (puzzle, puzzle),
        f"the same after {EARLIER_MOVES} moves": (puzzle, long_game(puzzle)),
        "an empty grid, 4096 candidates": (empty, empty),
    }
    with (
        TemporaryDirectory() as home,
        Server(home) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        window = {"width": 1360, "height": 900}
        with browser.new_page(viewport=window) as page:
            page.set_content(BARE_PAGE)
            floor = statistics.quantiles(milliseconds(page, ["a"] * (PRESSES // 2))[0], n=20)[-1]
        print(f"a bare page: 95% within {floor:.0f} ms")
        for name, (clues, game) in scenes.items():
            with browser.new_page(base_url=server.url, viewport=window) as page:
                start_game(page, game)
                times, answered = milliseconds(page, list(keys_for(clues, solution))[:PRESSES])
            slow = statistics.quantiles(times, n=20)[-1]
            share = sum(time <= TARGET_MILLISECONDS for time in times) / len(times)
            print(
                f"{name}: median {statistics.median(times):.0f} ms, 95% within {slow:.0f} ms "
                f"({slow / floor:.1f} times the bare page), worst {max(times):.0f} ms; "
                f"{share:.1%} within {TARGET_MILLISECONDS} ms; with the server's answer, median "
                f"{statistics.median(answered):.0f} ms and 95% within "
                f"{statistics.quantiles(answered, n=20)[-1]:.0f} ms"
            )


if __name__ == "__main__":
    main()
