import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from knobel import maze, sudoku
from knobel.maze.formats.links import link_of

from helpers.browsing import drop, start_game
from helpers.sudoku_pages import PUZZLE, SMALL, button, expect_cell, messages, press
from helpers.support import MAZE

MARKUP = '<img src="x"><b>bold'


def shared_link(page):
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    return page.get_by_label("Link", exact=True).input_value()


@pytest.mark.refusals
def test_share_a_position_and_open_it_twice(page, assert_accessible):
    start_game(page, replace(PUZZLE, title=MARKUP))
    press(page, "4")
    expect_cell(page, "r0c0", "4, entered")
    button(page, "Share").click()
    assert sudoku.parse(shared_link(page)).entries == ()
    page.get_by_label("With what I have filled in").check()
    link, first_game = shared_link(page), page.url
    assert_accessible()

    page.goto(link)
    expect(page).to_have_url(re.compile("/game/link-"))
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect_cell(page, "r0c0", "4, entered")
    press(page, "ArrowRight 7")
    expect_cell(page, "r0c1", "7, entered")
    page.goto(first_game)
    expect_cell(page, "r0c1", "empty")
    page.goto(link)
    expect_cell(page, "r0c1", "7, entered")
    page.goto(link[:-20])
    expect(page.locator(".message.error")).to_contain_text("damaged or incomplete")


def test_open_a_mazes_link_and_share_it_again(page):
    puzzle = next(maze.read(MAZE))
    route = maze.solve(puzzle).route
    page.goto("/#" + link_of(puzzle).partition("#")[2])
    expect(page.locator(".maze-taps b")).to_have_text(list(route))
    button(page, "Share").click()
    assert maze.solve(maze.parse(shared_link(page))).route == route


def test_a_backup_brings_a_deleted_game_back(page):
    start_game(page, replace(SMALL, title="Backed up"))
    page.get_by_role("link", name="Knobel").click()
    with page.expect_download() as download:
        button(page, "Download a backup").click()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete Backed up").click()
    tile = page.locator("a.tile", has_text="Backed up")
    expect(tile).to_have_count(0)
    drop(page, download.value.path().read_bytes())
    expect(messages(page)).to_contain_text("Games added: 1.")
    expect(tile).to_have_count(1)
