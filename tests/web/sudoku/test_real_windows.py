import json
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from knobel import sudoku
from knobel.sudoku.formats.records import record_of

from helpers.desktop import HAS_DESKTOP, desktop
from helpers.sudoku_pages import (
    PUZZLE,
    button,
    cell,
    expect_cell,
    messages,
    wait_for,
)

pytestmark = [pytest.mark.slow, pytest.mark.server_only]


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    if not HAS_DESKTOP:
        pytest.skip("these tests need Chromium, Xvfb and xdotool on the PATH")
    with desktop(tmp_path_factory.mktemp("profile")) as screen:
        yield screen


@pytest.fixture
def window(screen, server):
    """A new game in a window of its own, which has the keyboard."""
    request = Request(
        f"{server.url}api/sudoku/games",
        json.dumps({"puzzle": record_of(PUZZLE)}).encode(),
        {"Content-Type": "application/json"},
    )
    with urlopen(request) as answer:
        page = screen.open(f"{server.url}#/sudoku/game/{json.load(answer)['name']}")
    expect_cell(page, "r0c0", "empty")
    yield page
    screen.close_windows()


def test_no_move_is_dropped_between_two_windows(screen, window):
    other = screen.open(window.url, left=screen.WIDTH)
    expect_cell(other, "r0c0", "empty")
    screen.focus(window)
    screen.press("4")
    expect_cell(window, "r0c0", "4, entered")
    screen.focus(other)
    expect_cell(other, "r0c0", "4, entered")

    screen.press("Right a")
    expect_cell(other, "r0c1", "A, entered")
    screen.focus(window, then="Left 3")
    expect_cell(window, "r0cF", "3, entered")
    expect_cell(window, "r0c1", "A, entered")
    expect(messages(window)).to_be_empty()


def test_alt_and_a_symbol_strike_out_and_open_no_menu_of_the_browser(screen, window):
    game = sudoku.Game(PUZZLE, auto="off")
    # Chromium has shortcuts for all of these.
    for symbol in "DEF12":
        name = PUZZLE.cell_name(game.plane(symbol)[0])
        cell(window, name).click()
        screen.press(f"alt+{symbol.lower()}")
        expect_cell(window, name, f"struck out[^,]*{symbol}")
        assert window.evaluate("document.hasFocus()")


def test_keys_reach_the_board_after_any_other_control(screen, window):
    def close_a_dialog():
        button(window, "Export and print").click()
        screen.press("Escape")
        expect(window.locator("dialog")).to_have_count(0)

    def switch_the_theme():
        button(window, "Switch between light and dark").click()

    def switch_the_theme_by_keyboard():
        button(window, "Switch between light and dark").focus()
        screen.press("Return")

    def name_a_mark():
        window.get_by_label("Name of a mark").click()
        screen.press("x Return")

    def choose_a_view():
        window.get_by_label("Candidates", exact=True).click()

    detours = (
        close_a_dialog,
        switch_the_theme,
        switch_the_theme_by_keyboard,
        name_a_mark,
        choose_a_view,
    )
    for detour, (row, column) in zip(
        detours, [(0, 1), (0, 2), (0, 5), (0, 6), (0, 7)], strict=True
    ):
        cell(window, f"r{row}c{column - 1}").click()
        detour()
        screen.press("Right 4")
        expect_cell(window, f"r{row}c{column}", "4, entered")


def test_the_clock_stops_while_the_tab_is_away(screen, window):
    def spent():
        name = window.url.rpartition("/")[2]
        return window.evaluate(
            "name => JSON.parse(localStorage[`sudoku.time.${name}`]).spent", name
        )

    expect(window.locator(".clock")).not_to_have_text("0:00")
    screen.press("ctrl+t")
    wait_for(window, lambda: window.evaluate("document.hidden"))
    before = spent()
    window.wait_for_timeout(2500)
    assert spent() == before
    screen.press("ctrl+w")
    wait_for(window, lambda: spent() > before)
