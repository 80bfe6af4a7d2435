from dataclasses import replace

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from knobel import sudoku
from knobel.sudoku.play.selection_game import SelectionGame

from helpers.browsing import drop, paste, start_game
from helpers.sudoku_pages import (
    PUZZLE,
    RIGHT,
    SMALL,
    SOLVED,
    WRONG,
    button,
    cell,
    expect_cell,
    is_in_view,
    messages,
    open_start,
    press,
    selected,
)
from helpers.support import as_line, make_grid

pytestmark = pytest.mark.slow


def test_guess_wrong_rewind_and_branch(page):
    start_game(page, PUZZLE)
    right, wrong = RIGHT, WRONG
    press(page, f"{wrong.lower()} ArrowRight c")
    expect(page.locator(".verdict")).to_contain_text("r0c1 and r0c3 both hold C.")
    expect_cell(page, "r0c3", "dead end")

    page.locator(".verdict button").click()
    expect_cell(page, "r0c0", "empty")
    press(page, f"ArrowLeft {right.lower()}")
    expect(page.locator(".tree button")).to_have_count(4)
    page.get_by_label("Name of a mark").fill("safe")
    press(page, "Enter")

    button(page, f"1. Enter {wrong}, r0c0").click()
    expect_cell(page, "r0c0", f"{wrong}, entered")
    button(page, "Find my mistake").click()
    expect(page.locator(".hints")).to_contain_text(f"Move 1, entering {wrong} in r0c0")
    button(page, "safe").click()
    expect_cell(page, "r0c0", f"{right}, entered")
    page.locator(".tree [aria-current]").press("ArrowUp")
    expect_cell(page, "r0c0", f"{wrong}, entered")


def test_notes_colours_and_views_of_several_cells(page):
    start_game(page, PUZZLE)
    cell(page, "r0c0").hover()
    page.mouse.down()
    cell(page, "r0c1").hover()
    page.mouse.up()
    press(page, "Shift+ArrowRight Shift+Digit7 Alt+KeyE Shift+Space 5")
    for name in ("r0c0", "r0c1", "r0c2"):
        expect_cell(page, name, "notes 7, struck out E, blue")
    cell(page, "r1c8").locator("span", has_text="1").click(button="right")
    expect_cell(page, "r1c8", "struck out 1")
    cell(page, "r1c8").locator("span", has_text="2").dblclick()
    expect_cell(page, "r1c8", "2, entered")

    game = sudoku.Game(PUZZLE, auto="off")
    game.set((1, 8), "2")
    press(page, ".")
    expect(page.locator(".in-plane")).to_have_count(len(game.plane("0")))
    page.get_by_label("Heat map").check()
    expect(cell(page, "rFc0")).to_have_text(str(game.counts[240]))


@pytest.mark.parametrize(
    ("symbols", "keys", "entered"),
    [("1-16", "1 5 ArrowRight 1 ArrowRight 1", ["15", "1", "1"]), ("A-P", "p ArrowRight F", "PF")],
)
def test_every_alphabet_can_be_typed(page, symbols, keys, entered):
    start_game(page, make_grid(symbols=symbols, share=0))
    press(page, keys)
    expect(page.locator(".board .entry")).to_have_text(list(entered))


def test_titles_and_marks_stay_text(page):
    markup = '<img src="x"><b>bold'
    start_game(page, replace(SMALL, title=markup))
    expect(page.locator("h1")).to_have_text(markup)
    page.get_by_label("Name of a mark").fill(markup)
    press(page, "Enter")
    expect(page.locator(".marks")).to_have_text(markup)
    page.goto("/")
    expect(page.locator("a.tile strong").first).to_have_text(markup)


def test_export_and_print(page, assert_accessible):
    start_game(page, SMALL)
    button(page, "Export and print").click()
    assert_accessible()
    files = {}
    for name in ("Download", "PDF to print", "The game with all its moves"):
        with page.expect_download() as download:
            button(page, name).click()
        files[name] = download.value.path().read_bytes()
    assert sudoku.parse(files["Download"].decode()) == SMALL
    assert files["PDF to print"].startswith(b"%PDF")
    assert sudoku.Game.from_json(files["The game with all its moves"]).puzzle == SMALL


def test_a_click_low_in_a_short_window_selects_one_cell_and_does_not_scroll(page):
    page.set_viewport_size({"width": 1366, "height": 650})
    start_game(page, PUZZLE)
    for name in ("rEc3", "rFc3"):
        assert is_in_view(cell(page, name))
        box = cell(page, name).bounding_box()
        page.mouse.move(box["x"] + 9, box["y"] + box["height"] - 4)
        page.mouse.down()
        page.mouse.move(box["x"] + 10, box["y"] + box["height"] + 1)
        page.mouse.up()
        assert (selected(page), page.evaluate("scrollY")) == ([name], 0)


def test_the_colour_tool_writes_no_entry_and_says_why(page):
    start_game(page, PUZZLE)
    press(page, "Shift+Space 7 e 0 2")
    expect_cell(page, "r0c0", "empty.*orange")
    expect(messages(page)).to_contain_text("takes the keys 1 to 6")


def test_space_changes_the_tool_however_soon_it_follows_a_1(page):
    start_game(page, make_grid(symbols="1-16", share=0))
    press(page, "1 Space")
    expect_cell(page, "r1c1", "1, entered")
    expect(page.get_by_label("Note", exact=True)).to_be_checked()


@pytest.mark.refusals
def test_a_refusal_is_in_view_in_half_a_window_and_outlasts_the_next_key(page):
    page.set_viewport_size({"width": 683, "height": 650})
    start_game(page, PUZZLE)
    cell(page, "r0c3").click()
    press(page, "5 ArrowLeft 7")
    expect_cell(page, "r0c2", "7, entered")
    refusal = messages(page).locator(".message", has_text="r0c3 is a given")
    assert is_in_view(refusal)
    button(page, "Close the message").click()
    expect(refusal).to_have_count(0)


@pytest.mark.refusals
def test_a_message_goes_when_it_stops_being_true(page):
    start_game(page, PUZZLE)
    press(page, WRONG)
    button(page, "Solve").click()
    expect(messages(page)).to_contain_text("left no solution")
    press(page, "Control+z")
    button(page, "Find my mistake").click()
    expect(page.locator(".hints")).to_contain_text("No mistake so far")
    assert "left no solution" not in page.locator("body").inner_text()


def test_going_back_to_the_first_mistake_brings_no_corrected_entry_back(page):
    start_game(page, PUZZLE)
    game = sudoku.Game(PUZZLE, auto="off")
    second = next(it for it in game.candidates((15, 0)) if it != SOLVED.solution[15, 0])
    press(page, f"{WRONG} ArrowUp {second} ArrowDown {RIGHT}")
    button(page, "Find my mistake").click()
    button(page, "Back to my first mistake").click()
    expect_cell(page, "rFc0", "empty")
    expect(cell(page, "r0c0")).not_to_have_text(WRONG)
    expect(messages(page)).to_contain_text("rFc0")
    button(page, "Find my mistake").click()
    expect(page.locator(".hints")).to_contain_text("No mistake so far")


def test_a_strike_that_led_to_auto_fill_can_be_taken_back(page):
    game = SelectionGame(PUZZLE, auto="naked")
    place = divmod(game.counts.index(2), 16)
    name = PUZZLE.cell_name(place)
    wrong = next(it for it in game.candidates(place) if it != SOLVED.solution[place])
    start_game(page, game.to_json())
    cell(page, name).click()
    press(page, f"Alt+{wrong.lower()}")
    expect_cell(page, name, "auto-filled")
    press(page, f"Alt+{wrong.lower()}")
    expect_cell(page, name, f"empty, candidates.*{wrong}")


def test_making_a_cell_grey_is_undone(page):
    start_game(page, PUZZLE)
    page.get_by_label("Colour", exact=True).check()
    button(page, "Grey cell").click()
    expect_cell(page, "r0c0", "grey cell")
    press(page, "Control+z")
    expect(page.locator(".board .grey")).to_have_count(len(PUZZLE.answer_cells))


def test_auto_fill_never_solves_a_new_game_and_the_page_says_so(page):
    start_game(page, SMALL)
    page.get_by_label("Naked singles").check()
    open_start(page)
    paste(page, "." + as_line(SOLVED.solution)[1:])
    expect_cell(page, "r0c0", "empty")
    expect(messages(page)).to_contain_text("Auto-fill is off")


def test_entries_are_verified_and_shown_only_when_asked(page, assert_accessible):
    start_game(page, PUZZLE)
    press(page, WRONG)
    button(page, "Am I right?").click()
    dialog = page.locator("dialog")
    expect(dialog).to_contain_text("1 entry is wrong.")
    assert "r0c0" not in dialog.inner_text()
    assert_accessible()
    button(page, "Show where").click()
    expect(page.locator(".hints")).to_contain_text("r0c0")
    expect(page.locator(".board .mistake")).to_be_visible()


def test_a_code_and_a_grid_from_paper_are_verified(page):
    start_game(page, PUZZLE)
    button(page, "Am I right?").click()
    dialog, code = page.locator("dialog"), "".join(SOLVED.answer)
    for typed, verdict in (
        (code[::-1], "The code is wrong."),
        (code.lower(), "The code is right."),
    ):
        page.get_by_label("Your contest code").fill(typed)
        press(page, "Enter")
        expect(dialog).to_contain_text(verdict)
    page.get_by_label("Your grid").fill(WRONG + as_line(SOLVED.solution)[1:])
    button(page, "Check the grid").click()
    expect(dialog).to_contain_text("1 entry is wrong.")
    assert "r0c0" not in dialog.inner_text()
    button(page, "Show where").click()
    expect(dialog).to_contain_text("Look at r0c0.")


def test_rows_and_columns_can_be_counted_from_1(page):
    start_game(page, PUZZLE)
    page.get_by_label("Count rows and columns from 1").click()
    expect(page.locator(".axis.top span")).to_have_text([str(it) for it in range(1, 17)])
    press(page, "c")
    expect_cell(page, "r1c1", "C, entered")
    expect(page.locator(".verdict")).to_contain_text("r1c1 and r1c4 both hold C.")
    button(page, "Edit the clues").click()
    page.get_by_label("Count rows and columns from 1").click()
    expect_cell(page, "r0c3", "C")


def test_the_clock_outlasts_a_reload_can_be_hidden_and_stops_when_solved(page):
    page.clock.install(time=0)
    start_game(page, SMALL)
    page.clock.pause_at(3600)
    clock = page.locator(".clock")

    def seconds():
        minutes, rest = clock.inner_text().split(":")
        return 60 * int(minutes) + int(rest)

    before = seconds()
    page.clock.run_for(70_000)
    assert 69 <= seconds() - before <= 71
    page.clock.resume()
    page.reload()
    assert seconds() >= before + 69
    clock.click()
    expect(clock).to_have_text("")
    clock.click()
    button(page, "Solve").click()
    expect(page.locator(".verdict .success")).to_be_visible()
    solved_after = seconds()
    page.clock.run_for(10_000)
    assert seconds() == solved_after


def test_the_board_as_it_stands_keeps_entries_apart_from_clues(page):
    start_game(page, PUZZLE)
    press(page, WRONG)
    expect_cell(page, "r0c0", "entered")
    button(page, "Export and print").click()
    page.get_by_label("The board as it stands").check()
    page.get_by_label("With the solution").check()
    with page.expect_download() as download:
        button(page, "PDF to print").click()
    with PdfDocument(download.value.path().read_bytes()) as pdf:
        board, solution = (it.get_textpage().get_text_range() for it in pdf)
    assert "no solution" not in solution.lower()
    assert board.count(WRONG) >= PUZZLE.cells.count(WRONG) + 1
    assert solution.count(WRONG) >= 16


@pytest.mark.server_only
@pytest.mark.parametrize("way", ["Download", "PDF to print"])
def test_an_exported_0_15_puzzle_reopens_with_its_zeros(page, way):
    puzzle = replace(PUZZLE, symbols=tuple(map(str, range(16))))
    start_game(page, puzzle)
    button(page, "Export and print").click()
    page.get_by_label("Format").select_option("csv")
    with page.expect_download() as download:
        button(page, way).click()
    open_start(page)
    drop(page, download.value.path().read_bytes())
    expect(page.locator(".board .given:text-is('0')")).to_have_count(puzzle.cells.count("0"))
