import pytest
from playwright.sync_api import expect

from knobel.sudoku.render.hint_picture import hint_picture

from helpers.browsing import start_game
from helpers.hard_puzzles import game_before_a_long_proof, needs_kernel
from helpers.sudoku_pages import show_whole_hint


@needs_kernel
@pytest.mark.slow
def test_a_substep_folds_open_and_takes_over_the_board(page, assert_accessible):
    game, step = game_before_a_long_proof()
    start_game(page, game)
    show_whole_hint(page)
    summaries, marks = page.locator(".reasons > details > summary"), page.locator(".board .mark")
    expect(summaries).to_have_count(len(step.substeps))
    for number in (0, 1):
        summaries.nth(number).click()
        expect(page.locator("details.substep[open] > p")).to_have_text(step.substeps[number].text)
        expect(marks).to_have_count(len(hint_picture(step.substeps[number]).marks))
    assert_accessible()
    summaries.nth(1).click()
    expect(marks).to_have_count(len(hint_picture(step).marks))
