from dataclasses import replace

import pytest
from playwright.sync_api import expect

from knobel import sudoku
from knobel.sudoku.play.selection_game import SelectionGame

from helpers.browsing import call_api, drop, paste, start_game
from helpers.photos import encoded, printed
from helpers.sudoku_pages import (
    MISPRINT,
    PUZZLE,
    RIGHT,
    SMALL,
    SOLVED,
    button,
    cell,
    choose_files,
    expect_cell,
    is_in_view,
    messages,
    open_start,
    press,
)
from helpers.support import HEXADOKU, as_line, make_grid

pytestmark = pytest.mark.slow


@pytest.mark.server_only
def test_slow_work_can_be_cancelled(page):
    page.goto("/")
    held = []
    page.route("**/generate", lambda route: held.append(route))
    button(page, "Play").first.click()
    expect(page.locator("[role=progressbar]")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.locator("[role=progressbar]")).to_be_hidden()
    held[0].abort()


def saved_count(page):
    count = 0
    while (listed := call_api(page, f"sudoku/games?start={count}"))["games"]:
        count += len(listed["games"])
    return count


@pytest.mark.refusals
def test_every_puzzle_of_a_long_file_can_be_reached(page):
    lines = [as_line(make_grid((3, 3), "1-9", seed=seed)) for seed in range(99)]
    open_start(page)
    choose_files(page, many="\n".join([*lines, as_line(PUZZLE)]).encode())
    tiles = page.locator("button.tile")
    expect(tiles).to_have_count(48)
    button(page, "Later puzzles").click()
    expect(tiles.first).to_contain_text("49.")

    tiles.last.scroll_into_view_if_needed()
    page.get_by_label("Go to number").fill("200")
    press(page, "Enter")
    expect(messages(page)).to_contain_text("only 100 puzzles")
    assert is_in_view(messages(page))
    page.get_by_label("Go to number").fill("100")
    press(page, "Enter")
    tiles.filter(has_text="100. Hexadoku").click()
    expect_cell(page, "r0c3", "C, given")


def test_each_of_several_files_is_offered_or_refused(page, assert_accessible):
    open_start(page)
    saved = SelectionGame(SMALL).to_json()
    choose_files(
        page, one=HEXADOKU.read_bytes(), two=b"no puzzle", three=saved, four=MISPRINT.encode()
    )
    expect(page.locator("section:has(button.tile) h3")).to_have_text(
        ["one", "two", "three", "four"]
    )
    expect(page.locator("button.tile")).to_have_count(2)
    expect(page.locator(".tiles .error")).to_contain_text("No puzzle")
    assert_accessible()
    page.get_by_text("Open the saved game").click()
    expect(page.locator("[role=gridcell]")).to_have_count(36)


def test_two_files_dropped_on_a_game_are_both_offered(page):
    start_game(page, SMALL)
    page.evaluate(
        """texts => {
            const dataTransfer = new DataTransfer();
            for (const text of texts) dataTransfer.items.add(new File([text], "dropped"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [as_line(PUZZLE), MISPRINT],
    )
    expect(page.locator("button.tile")).to_have_count(2)


@pytest.mark.server_only
def test_a_half_corrected_photo_is_listed_and_outlasts_the_next_file(page):
    open_start(page)
    drop(page, encoded(printed(sudoku.parse(MISPRINT))))
    cell(page, "r0c0").click()
    press(page, RIGHT)
    paste(page, MISPRINT)
    expect_cell(page, "r0c0", "empty")
    open_start(page)
    expect(page.locator(".unfinished li")).to_have_count(2)
    page.locator(".unfinished a", has_text="from a picture").click()
    expect_cell(page, "r0c0", f"r0c0, {RIGHT}")
    expect(page.locator(".source canvas")).to_be_visible()


def test_a_saved_game_is_renamed_and_shows_its_whole_title(page):
    title = "The contest puzzle of the double issue for July and August"
    start_game(page, replace(SMALL, title="Untitled"))
    open_start(page)
    button(page, "Rename Untitled").click()
    page.get_by_label("Title", exact=True).fill(title)
    press(page, "Enter")
    shown = page.locator("a.tile strong", has_text=title)
    assert shown.evaluate("it => it.scrollWidth <= it.clientWidth")
    shown.click()
    expect(page.locator("h1")).to_have_text(title)
    button(page, "Rename").click()
    page.keyboard.type("Short\n")
    expect(page.locator("h1")).to_have_text("Short")


def test_opening_a_puzzle_again_goes_on_with_its_game(page):
    text = RIGHT + as_line(PUZZLE)[1:]
    open_start(page)
    before = saved_count(page)
    paste(page, text)
    cell(page, "r0c1").click()
    press(page, "7")
    expect_cell(page, "r0c1", "7, entered")
    open_start(page)
    paste(page, text)
    expect_cell(page, "r0c1", "7, entered")
    assert saved_count(page) == before + 1
    button(page, "Start a second game").click()
    expect_cell(page, "r0c1", "empty")
    assert saved_count(page) == before + 2


def test_an_exported_board_opens_with_its_entries(page):
    game = sudoku.Game(PUZZLE, auto="off")
    game.set((15, 0), SOLVED.solution[15, 0])
    open_start(page)
    paste(page, sudoku.convert(game.position, to="json"))
    expect_cell(page, "rFc0", f"{SOLVED.solution[15, 0]}, entered")
