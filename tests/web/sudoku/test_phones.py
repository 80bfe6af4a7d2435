import re
import time

import pytest
from playwright.sync_api import expect

from helpers.browsing import start_game
from helpers.sudoku_pages import (
    PUZZLE,
    button,
    cell,
    expect_cell,
    is_in_view,
    selected,
    wait_for,
)

pytestmark = pytest.mark.slow

PHONE = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2, "locale": "de-DE"}
SCREENS = [(360, 640), (390, 720), (844, 390)]


def on_phones(screens):
    options = [PHONE | {"viewport": {"width": it[0], "height": it[1]}} for it in screens]
    return pytest.mark.parametrize("page", options, ids=map(str, screens), indirect=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, locator):
    """Unlike Playwright's own, this never scrolls."""
    assert is_in_view(locator)
    page.touchscreen.tap(*middle(locator))


def gesture(page, *fingers):
    """Each finger goes in a straight line from its first point to its second."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"id": number, "x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8}
            for number, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def cell_side(page):
    return cell(page, "r0c0").bounding_box()["width"]


def assert_no_scrolling(page):
    sizes = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(sizes) == list(page.viewport_size.values())


@on_phones(SCREENS)
def test_a_move_takes_two_taps_and_no_scrolling(page, assert_accessible):
    start_game(page, PUZZLE)
    assert_no_scrolling(page)
    for key in (
        page.locator(".pad :is(button, label), .heading > button").filter(visible=True).all()
    ):
        box = key.bounding_box()
        assert is_in_view(key)
        assert min(box["width"], box["height"]) >= 38
        assert key.evaluate("it => it.scrollWidth <= it.clientWidth")
    for name, symbol in (("rFcF", "F"), ("r0c0", "C")):
        tap(page, cell(page, name))
        tap(page, page.locator(".keypad button", has_text=re.compile(f"^{symbol}$")))
        expect_cell(page, name, f"{symbol}, eingetragen")
    assert is_in_view(page.locator(".verdict button"))
    assert_no_scrolling(page)
    assert_accessible()


@on_phones(SCREENS)
def test_a_hint_is_seen_with_its_words_and_with_marks_that_can_be_read(page):
    start_game(page, PUZZLE)
    whole_board, key = cell_side(page), page.locator(".pad-keys > button").last
    for shown in (".where", "h2", ".reasons"):
        tap(page, key)
        expect(page.locator(f".hints {shown}")).to_be_visible()
    assert is_in_view(page.locator(".reasons p"))
    frame = page.locator(".board-frame").bounding_box()
    for mark in page.locator(".board .mark").all():
        x, y = middle(mark)
        assert mark.bounding_box()["width"] >= 12
        assert 0 < x - frame["x"] < frame["width"]
        assert 0 < y - frame["y"] < frame["height"]
    assert cell_side(page) > 1.5 * whole_board
    tap(page, button(page, "Ausführen"))
    expect(page.locator(".board .entry")).to_have_count(1)
    assert cell_side(page) == whole_board


@on_phones(SCREENS[:1])
def test_a_swipe_and_a_pinch_leave_the_selection_alone(page):
    start_game(page, PUZZLE)
    whole_board = cell_side(page)
    tap(page, cell(page, "r0c1"))
    gesture(page, (middle(cell(page, "r9c9")), middle(cell(page, "r2c9"))))
    gesture(page, ((150, 200), (100, 200)), ((200, 200), (250, 200)))
    wait_for(page, lambda: cell_side(page) > 2 * whole_board)
    gesture(page, ((200, 300), (100, 150)))
    assert selected(page) == ["r0c1"]
    assert page.evaluate("visualViewport.scale") == 1
    assert is_in_view(page.locator(".keypad button").first)


@on_phones(SCREENS[:1])
def test_a_double_tap_zooms_and_enters_nothing(page):
    start_game(page, PUZZLE)
    whole_board, (x, y) = cell_side(page), middle(cell(page, "r9c9"))
    session = page.context.new_cdp_session(page)

    def double_tap(start):
        for number, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [{"x": x, "y": y}] if kind == "touchStart" else []
            event = {"type": kind, "touchPoints": points, "timestamp": start + number * 0.05}
            session.send("Input.dispatchTouchEvent", event)

    double_tap(time.time())
    wait_for(page, lambda: cell_side(page) > 2 * whole_board)
    assert middle(cell(page, "r9c9")) == pytest.approx((x, y), abs=3)
    double_tap(time.time() + 1)
    wait_for(page, lambda: cell_side(page) == whole_board)
    assert selected(page) == ["r9c9"]
    expect(page.locator(".board .entry")).to_have_count(0)


@on_phones(SCREENS[:1])
def test_a_new_puzzle_several_cells_and_the_menu(page, assert_accessible):
    page.goto("/")
    page.locator("select").first.select_option("1-9")
    assert_accessible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    button(page, "Spielen").first.tap()
    free = page.locator('[role=gridcell][aria-label*="leer"]')
    free.nth(0).tap()
    button(page, "Mehrere Zellen auswählen").tap()
    free.nth(5).tap()
    page.locator(".keypad button", has_text="9").tap()
    expect(page.locator(".board .entry")).to_have_text(["9", "9"])
    button(page, "Menü").tap()
    assert_accessible()
    button(page, "Von vorn").tap()
    expect(page.locator(".board .entry")).to_have_count(0)
    expect(page.locator(".panels")).to_be_hidden()
    page.get_by_label("Alle Rätsel").tap()
    button(page, "English").tap()
    expect(button(page, "Read")).to_be_visible()


@on_phones(SCREENS)
def test_the_editor_has_board_and_keys_on_one_screen(page):
    page.goto("/")
    button(page, "Leeres Gitter").tap()
    expect(page.locator(".advice .message")).to_be_visible()
    for part in (cell(page, "r0c0"), cell(page, "rFcF"), *page.locator(".pad button").all()):
        assert is_in_view(part)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
