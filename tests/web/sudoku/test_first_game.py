"""What a reader with a magazine and a phone runs into."""

import pytest
from playwright.sync_api import expect

from helpers.browsing import start_game
from helpers.sudoku_pages import (
    PUZZLE,
    RIGHT,
    WRONG,
    button,
    cell,
    choose_files,
    expect_cell,
    messages,
    open_start,
    press,
    selected,
)
from helpers.support import HEXADOKU

pytestmark = pytest.mark.slow

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 360, "height": 640}}
on_a_phone = pytest.mark.parametrize(
    "page", [PHONE | {"locale": "de-DE"}], ids=["phone"], indirect=True
)


@on_a_phone
def test_several_cells_leave_out_the_one_that_nobody_chose(page):
    start_game(page, PUZZLE)
    button(page, "Mehrere Zellen auswählen").tap()
    for name in ("r6c9", "r6cA"):
        cell(page, name).tap()
    assert selected(page) == ["r6c9", "r6cA"]


@on_a_phone
def test_a_mistake_can_be_read_whole_and_its_message_uncovers_the_board(page):
    start_game(page, PUZZLE)
    press(page, WRONG)
    expect_cell(page, "r0c0", "eingetragen")
    button(page, "Tipp").tap()
    back = button(page, "Zurück zum ersten Fehler")
    expect(back).to_be_visible()
    assert page.locator(".advice").evaluate("it => it.scrollHeight <= it.clientHeight + 1")
    back.tap()
    expect(messages(page)).to_contain_text("Zug 1")
    cell(page, "r6c9").tap()
    expect(messages(page)).to_be_empty()


def test_a_title_typed_in_the_editor_renames_the_game_but_that_of_a_file_does_not(page):
    start_game(page, PUZZLE)
    press(page, RIGHT)
    expect_cell(page, "r0c0", f"r0c0, {RIGHT},")
    button(page, "Edit the clues").click()
    page.get_by_label("Title").fill("March")
    button(page, "Play").click()
    expect(page.locator(".playing h1")).to_have_text("March")
    expect_cell(page, "r0c0", f"r0c0, {RIGHT},")

    open_start(page)
    choose_files(page, puzzle=HEXADOKU.read_bytes())
    expect(page.locator(".playing h1")).to_have_text("March")


def test_show_where_is_offered_only_if_there_is_a_cell_to_show(page):
    start_game(page, PUZZLE)
    button(page, "Am I right?").click()
    for code, words, offers in (("6A81", "5, not 4", 0), ("6A813", "The code is wrong.", 1)):
        page.get_by_label("Your contest code").fill(code)
        press(page, "Enter")
        expect(page.locator("dialog .warning")).to_contain_text(words)
        assert button(page, "Show where").count() == offers


def test_a_generated_puzzle_can_be_handed_back_to_start_a_game(client):
    made = client.post("/api/sudoku/puzzles/generate", json={"level": "easy", "symbols": "1-4"})
    started = client.post("/api/sudoku/games", json={"puzzle": made.json()["puzzle"]})
    assert started.is_success, started.text
