"""What the tests of the Hexadoku's pages share."""

import re
import time

from playwright.sync_api import expect

from knobel import sudoku

from helpers.support import HEXADOKU, as_line, make_grid

PUZZLE = sudoku.parse(HEXADOKU.read_text())
SOLVED = sudoku.solve(PUZZLE)
SMALL = make_grid((2, 3), "1-6", share=0.2)
MISPRINT = as_line(PUZZLE).replace("9B...8", "98...8")
# Two candidates of r0c0.
RIGHT = SOLVED.solution[0, 0]
WRONG = next(it for it in sudoku.Game(PUZZLE, auto="off").candidates((0, 0)) if it != RIGHT)


def cell(page, name):
    return page.locator(f'[role=gridcell][aria-label^="{name},"]')


def expect_cell(page, name, words):
    """As Python has it, and not as the page echoes a key."""
    expect(page.locator("[data-waiting]")).to_have_count(0)
    expect(cell(page, name)).to_have_attribute("aria-label", re.compile(words))


def button(page, name):
    return (
        page.locator("button", has_text=re.compile(f"^{re.escape(name)}$"))
        .or_(page.locator(f'button[aria-label="{name}"]'))
        .filter(visible=True)
    )


def open_start(page):
    page.goto("/")
    expect(button(page, "Read")).to_be_visible()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def selected(page):
    cells = page.locator("[role=gridcell][aria-selected=true]").all()
    return [it.get_attribute("aria-label").split(",")[0] for it in cells]


def messages(page):
    return page.locator("#messages")


def open_empty_grid(page, symbols):
    open_start(page)
    page.locator("section:has(> h2:text('Type one in')) select").select_option(symbols)
    button(page, "Empty grid").click()
    page.wait_for_selector("[role=gridcell]:focus")


def choose_files(page, **contents):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": content}
        for name, content in contents.items()
    ]
    page.locator("input[type=file][multiple]").set_input_files(files)


def is_in_view(locator):
    """Whether all of it lies in the window, with nothing over its middle."""
    return locator.evaluate(
        """element => {
            const { left, top, right, bottom } = element.getBoundingClientRect();
            const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
                && element.contains(above);
        }"""
    )


def show_whole_hint(page):
    press(page, "?")
    expect(page.locator(".hints .where")).to_be_visible()
    press(page, "? ?")
    expect(page.locator(".reasons")).to_be_visible()


def hold_moves(page):
    """The requests of moves, which stay unanswered until the test says otherwise."""
    held = []
    page.route("**/actions*", lambda route: held.append(route))
    return held


def wait_for(page, condition):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("it never came true")
