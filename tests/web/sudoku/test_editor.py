import pytest
from playwright.sync_api import expect

from knobel import sudoku

from helpers.browsing import drop, paste, start_game
from helpers.photos import encoded, printed
from helpers.sudoku_pages import (
    MISPRINT,
    SMALL,
    button,
    cell,
    expect_cell,
    open_empty_grid,
    open_start,
    press,
    selected,
)
from helpers.support import as_line, minimal_puzzle

pytestmark = pytest.mark.slow


def test_repair_a_mistyped_puzzle(page, assert_accessible):
    open_start(page)
    paste(page, MISPRINT)
    expect(page.locator(".message.error")).to_contain_text("r6cF and rDcF both hold 8.")
    repair = page.locator(".repairs button").first
    expect(repair).to_have_text("change the 8 in r6cF to B")
    assert_accessible()
    repair.click()
    expect(page.locator(".message.success")).to_contain_text("exactly one solution")
    button(page, "Play").click()
    expect_cell(page, "r6cF", "B, given")


def test_type_a_puzzle_in_across_a_reload(page):
    open_empty_grid(page, "1-4")
    page.keyboard.type("4. 0.#.1.")
    expect(page.locator(".message.info")).to_contain_text("several solutions")
    page.reload()
    cell(page, "r3c2").click()
    press(page, "1 Backspace 2 ArrowDown End 3")
    expect(page.locator(".message.success")).to_be_visible()
    button(page, "Play").click()
    button(page, "Solve").click()
    expect(page.locator(".verdict")).to_contain_text("The answer is 3.")


@pytest.mark.server_only
def test_a_dropped_picture_is_shown_beside_its_doubtful_cells(page):
    # A misprint, which the reader must leave as it is and point out.
    misprinted = sudoku.parse(MISPRINT)
    start_game(page, SMALL)
    drop(page, encoded(printed(misprinted)))
    expect(page.locator(".source canvas")).to_be_visible()
    expect_cell(page, "r6cF", "8, doubtful")
    expect(page.locator(".source .doubtful")).to_have_count(
        page.locator(".board .doubtful").count()
    )
    cell(page, "r6cF").click()
    press(page, "b")
    expect(page.locator(".message.success")).to_be_visible()
    for _doubt in page.locator(".board .doubtful").all():
        press(page, "Enter")
    expect(page.locator(".doubtful")).to_have_count(0)


def first_row(page, length):
    return page.locator("[role=gridcell]").all_text_contents()[:length]


def test_backspace_takes_back_what_was_typed_and_spares_the_next_clue(page):
    open_empty_grid(page, "1-9")
    press(page, "1 2 3 4 Home 7 8 Backspace")
    assert first_row(page, 4) == ["7", "", "3", "4"]
    press(page, "Backspace")
    assert first_row(page, 4) == ["", "", "3", "4"]
    cell(page, "r1c4").click()
    press(page, "Backspace")
    assert first_row(page, 4) == ["", "", "3", ""]


def test_undo_takes_back_clues_and_grey_cells_but_leaves_the_title(page):
    open_empty_grid(page, "1-9")
    press(page, "1 #")
    expect_cell(page, "r1c2", "grey cell")
    page.get_by_label("Title").fill("March")
    press(page, "Enter Control+z")
    expect(page.locator(".board .grey")).to_have_count(0)
    press(page, "Control+z")
    assert first_row(page, 1) == [""]
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("March")


@pytest.mark.parametrize("pause", [0, 2000])
def test_numbers_are_read_alike_at_any_typing_speed(page, pause):
    page.clock.install()
    open_empty_grid(page, "1-16")
    for key in "1 5 15 . 1.10 ":
        page.keyboard.press(key)
        page.clock.run_for(pause)
    assert first_row(page, 8) == ["1", "5", "15", "", "1", "", "10", ""]
    assert selected(page) == ["r1c8"]


def test_with_several_solutions_a_changed_clue_comes_before_a_guess(page):
    def slips():
        for seed in range(20):
            puzzle = minimal_puzzle((3, 3), seed=seed)
            for place, symbol in enumerate(as_line(puzzle)):
                line = as_line(puzzle)
                if symbol == "8":
                    yield line[:place] + "3" + line[place + 1 :], divmod(place, 9)

    line, (row, column) = next(
        it for it in slips() if sudoku.solve(sudoku.parse(it[0])).status == "multiple"
    )
    open_start(page)
    paste(page, line)
    repairs = page.locator(".repairs button")
    expect(repairs.first).to_contain_text("change")
    expect(repairs.filter(has_text=f"the 3 in r{row + 1}c{column + 1} to 8")).to_have_count(1)
    expect(page.locator(".panels .message.warning")).to_contain_text("guess")
