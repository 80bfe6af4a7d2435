from dataclasses import replace

import pytest
from playwright.sync_api import expect

from helpers.browsing import call_api, start_game
from helpers.sudoku_pages import PUZZLE, expect_cell, hold_moves, messages, press, wait_for
from helpers.support import make_grid

# These tests come between the page and the server.
pytestmark = [pytest.mark.slow, pytest.mark.server_only]


def test_restart_the_server_and_resume(page, server):
    start_game(page, replace(PUZZLE, title="Before the restart"))
    press(page, "4 ArrowRight Shift+KeyA")
    expect_cell(page, "r0c1", "notes A")
    server.restart()
    press(page, "ArrowRight 7")
    expect_cell(page, "r0c2", "7, entered")

    page.goto("/")
    page.get_by_text("Go on with Before the restart").click()
    expect_cell(page, "r0c1", "notes A")
    press(page, "Control+z")
    expect_cell(page, "r0c2", "empty")
    expect_cell(page, "r0c0", "4, entered")


@pytest.mark.refusals
def test_keys_show_before_the_answer_and_vanish_if_the_server_fails(page):
    start_game(page, PUZZLE)
    press(page, "4")
    expect_cell(page, "r0c0", "4, entered")
    held = hold_moves(page)
    press(page, "Control+z ArrowRight 7")
    expect(page.locator('[aria-label^="r0c0, empty"], [aria-label^="r0c1, 7,"]')).to_have_count(2)

    for number in range(2):
        wait_for(page, lambda: len(held) > number)  # noqa: B023
        held[number].fulfill(status=400, json={"error": "The disk is full."})
    expect_cell(page, "r0c0", "4, entered")
    expect_cell(page, "r0c1", "empty")


@pytest.mark.parametrize("first_was_saved", [False, True])
def test_a_reload_makes_each_unanswered_move_once(page, first_was_saved):
    start_game(page, PUZZLE)
    held = hold_moves(page)
    press(page, "Shift+Digit7 Shift+Digit4 ArrowRight a")
    wait_for(page, lambda: held)
    if first_was_saved:
        held[0].fetch()
    page.route("**/actions*", lambda route: route.continue_())
    page.reload()
    expect_cell(page, "r0c1", "A, entered")
    expect_cell(page, "r0c0", "notes 4 7")
    expect(page.locator(".tree button")).to_have_count(4)


def test_moves_wait_while_knobel_does_not_answer(page):
    start_game(page, PUZZLE)
    page.evaluate("window.realFetch = fetch; fetch = () => Promise.reject(new TypeError()); 0")
    press(page, "4 ArrowRight a")
    expect(messages(page)).to_contain_text("Your moves wait")
    page.evaluate("fetch = realFetch; 0")
    expect_cell(page, "r0c1", "A, entered")
    expect_cell(page, "r0c0", "4, entered")
    expect(messages(page)).to_be_empty()


@pytest.mark.refusals
def test_a_move_on_a_stale_board_is_made_if_it_still_makes_sense(page):
    start_game(page, make_grid((2, 2), "1-4", share=0))
    path = "sudoku/games/" + page.url.rpartition("/")[2]

    def play_elsewhere(number, symbol):
        action = {"type": "enter", "cells": [number], "symbol": symbol}
        turn = {"revision": call_api(page, path)["revision"], "action": action}
        call_api(page, f"{path}/actions", turn)

    play_elsewhere(5, "3")
    press(page, "1")
    expect_cell(page, "r2c2", "3, entered")
    expect_cell(page, "r1c1", "1, entered")
    expect(messages(page)).to_be_empty()

    play_elsewhere(1, "2")
    press(page, "ArrowRight 4 ArrowRight 3")
    expect_cell(page, "r1c3", "3, entered")
    expect_cell(page, "r1c2", "2, entered")
    expect(messages(page)).to_contain_text("Your move in r1c2 was not made")

    play_elsewhere(15, "1")
    press(page, "Control+z")
    expect(messages(page)).to_contain_text("not carried out")
    expect_cell(page, "r4c4", "1, entered")
