import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from knobel import sudoku
from knobel.sudoku.play.worksheet import Worksheet

from helpers.browsing import drop, paste, start_game
from helpers.photos import encoded, printed
from helpers.support import HEXADOKU, as_line, make_grid, minimal_puzzle

PUZZLE = sudoku.parse(HEXADOKU.read_text())
SOLVED = sudoku.solve(PUZZLE)
SMALL = make_grid((2, 3), "1-6", share=0.2)


def cell(page, name):
    return page.locator(f'[role=gridcell][aria-label^="{name},"]')


def expect_cell(page, name, words):
    """As the server has it, and not as the page echoes a key."""
    expect(page.locator("[data-waiting]")).to_have_count(0)
    expect(cell(page, name)).to_have_attribute("aria-label", re.compile(words))


def button(page, name):
    return page.locator("button", has_text=re.compile(f"^{re.escape(name)}$")).or_(
        page.locator(f'button[aria-label="{name}"]')
    )


def open_start(page):
    page.goto("/")
    expect(button(page, "Read")).to_be_visible()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_paste_a_hexadoku_and_finish_it_with_hints(page, assert_accessible):
    open_start(page)
    paste(page, HEXADOKU.read_text())
    expect(page.locator("h1")).to_have_text("Knobel example")

    button(page, "Hint").click()
    expect(page.locator(".reasons")).to_contain_text("Look at")
    expect(page.locator(".board .region")).to_be_visible()
    expect(page.locator(".board .mark")).to_have_count(0)
    button(page, "Tell me more").click()
    expect(page.locator(".hints h2")).to_contain_text("single")
    button(page, "Tell me more").click()
    expect(page.locator(".board .mark.places")).to_be_visible()
    button(page, "Apply").click()
    expect(page.locator(".board .entry")).to_have_count(1)

    page.get_by_label("Naked singles").check()
    apply, solved = button(page, "Apply"), page.locator(".verdict .success")
    for move in range(2, 256):
        expect(page.locator(".tree [aria-current]")).to_have_attribute(
            "title", re.compile(f"^{move}")
        )
        if solved.is_visible():
            break
        press(page, "?")
        apply.click()
    expect(solved).to_contain_text(f"The answer is {''.join(SOLVED.answer)}.")
    assert_accessible()


def test_guess_wrong_rewind_and_branch(page):
    start_game(page, PUZZLE)
    right = SOLVED.solution[0, 0]
    wrong = next(it for it in sudoku.Game(PUZZLE, auto="off").candidates((0, 0)) if it != right)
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
    button(page, "Any mistake?").click()
    expect(page.locator(".hints")).to_contain_text(f"Move 1, entering {wrong} in r0c0")
    button(page, "safe").click()
    expect_cell(page, "r0c0", f"{right}, entered")
    page.locator(".tree [aria-current]").press("ArrowUp")
    expect_cell(page, "r0c0", f"{wrong}, entered")


def test_restart_the_server_and_resume(page, server):
    start_game(page, replace(PUZZLE, title="Before the restart"))
    press(page, "4 ArrowRight Shift+KeyA")
    expect_cell(page, "r0c1", "notes A")
    server.restart()
    press(page, "ArrowRight 7")
    expect_cell(page, "r0c2", "7, entered")

    page.goto("/")
    page.locator("a", has_text="Before the restart").click()
    expect_cell(page, "r0c1", "notes A")
    press(page, "Control+z")
    expect_cell(page, "r0c2", "empty")
    expect_cell(page, "r0c0", "4, entered")


@pytest.mark.refusals
def test_keys_show_before_the_answer_and_vanish_if_the_server_fails(page):
    start_game(page, PUZZLE)
    press(page, "4")
    expect_cell(page, "r0c0", "4, entered")
    held = []
    page.route("**/actions", lambda route: held.append(route))
    press(page, "Control+z ArrowRight 7")
    expect(page.locator('[aria-label^="r0c0, empty"], [aria-label^="r0c1, 7,"]')).to_have_count(2)

    for number in range(2):
        while len(held) <= number:
            page.wait_for_timeout(10)
        held[number].fulfill(status=400, json={"error": "The disk is full."})
    expect_cell(page, "r0c0", "4, entered")
    expect_cell(page, "r0c1", "empty")


def test_repair_a_mistyped_puzzle(page, assert_accessible):
    open_start(page)
    paste(page, as_line(PUZZLE).replace("9B...8", "98...8"))
    expect(page.locator(".message.error")).to_contain_text("r6cF and rDcF both hold 8.")
    repair = page.locator(".repairs button").first
    expect(repair).to_have_text("change the 8 in r6cF to B")
    assert_accessible()
    repair.click()
    expect(page.locator(".message.success")).to_contain_text("exactly one solution")
    button(page, "Play").click()
    expect_cell(page, "r6cF", "B, given")


def test_type_a_puzzle_in_across_a_reload(page):
    open_start(page)
    page.locator("select").last.select_option("1-4")
    button(page, "Empty grid").click()
    expect(cell(page, "r1c1")).to_be_focused()
    page.keyboard.type("4. 0.#.1.")
    expect(page.locator(".message.info")).to_contain_text("several solutions")
    page.reload()
    cell(page, "r3c2").click()
    press(page, "1 Backspace 2 ArrowDown End 3")
    expect(page.locator(".message.success")).to_be_visible()
    button(page, "Play").click()
    button(page, "Solve").click()
    expect(page.locator(".verdict")).to_contain_text("The answer is 3.")


def test_a_dropped_picture_is_shown_beside_its_doubtful_cells(page):
    # A misprint, which the reader must leave as it is and point out.
    misprinted = sudoku.parse(as_line(PUZZLE).replace("9B...8", "98...8"))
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


def test_a_puzzle_is_chosen_from_a_collection(page):
    open_start(page)
    collection = f"{as_line(minimal_puzzle((3, 3), seed=5))}\n{as_line(PUZZLE)}\n"
    file = {"name": "two.txt", "mimeType": "text/plain", "buffer": collection.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.locator("button.tile", has_text="2. Hexadoku").click()
    expect_cell(page, "r0c3", "C, given")


def test_a_chain_is_drawn_with_arrows(page, assert_accessible):
    puzzle = minimal_puzzle((3, 3), seed=5)
    game = Worksheet(puzzle, auto="off")
    while not (step := game.hint().step).evidence.links:
        game.apply(step)
    page.emulate_media(color_scheme="dark")
    start_game(page, game.to_json())
    press(page, "?")
    expect(button(page, "Apply")).to_be_visible()
    press(page, "? ?")
    expect(page.locator(".board .link")).to_have_count(len(step.evidence.links))
    expect(page.locator(".board .mark.removes")).to_have_count(len(step.removes))
    assert_accessible()
    press(page, "Enter")
    expect_cell(
        page, puzzle.cell_name(step.removes[0].cell), f"struck out.*{step.removes[0].symbol}"
    )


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


@pytest.mark.refusals
def test_a_second_tab_is_told_and_overwrites_nothing(page):
    start_game(page, make_grid((2, 2), "1-4", share=0))
    other = page.context.new_page()
    other.goto(page.url)
    expect_cell(other, "r1c1", "empty")
    press(page, "1")
    expect_cell(page, "r1c1", "1, entered")
    press(other, "2")
    expect(other.locator(".message.error")).to_contain_text("another tab")
    expect_cell(other, "r1c1", "1, entered")


def test_titles_and_marks_stay_text(page):
    markup = '<img src="x"><b>bold'
    start_game(page, replace(SMALL, title=markup))
    expect(page.locator("h1")).to_have_text(markup)
    page.get_by_label("Name of a mark").fill(markup)
    press(page, "Enter")
    expect(page.locator(".marks")).to_have_text(markup)
    page.goto("/")
    expect(page.locator(".tile strong").first).to_have_text(markup)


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


def test_slow_work_can_be_cancelled_and_errors_stand_beside_their_cause(page):
    page.goto("/")
    held = []
    page.route("**/generate", lambda route: held.append(route))
    button(page, "Play").click()
    expect(page.locator("[role=progressbar]")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.locator("[role=progressbar]")).to_be_hidden()
    held[0].abort()
    page.locator("textarea").fill("no puzzle here")
    button(page, "Read").click()
    expect(page.locator(".card:has(textarea) .error")).to_contain_text("No puzzle")


@pytest.mark.parametrize("page", [{"has_touch": True, "locale": "de-DE"}], indirect=True)
def test_a_new_puzzle_in_german_on_a_phone(page, assert_accessible):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/")
    page.locator("select").first.select_option("1-9")
    assert_accessible()
    button(page, "Spielen").tap()
    free = page.locator('[role=gridcell][aria-label*="leer"]')
    free.nth(0).tap()
    button(page, "Mehrere Zellen auswählen").tap()
    free.nth(5).tap()
    page.locator(".keypad button", has_text="9").tap()
    expect(page.locator(".board .entry")).to_have_text(["9", "9"])
    assert_accessible()
    button(page, "English").tap()
    expect(button(page, "Hint")).to_be_visible()
    expect(page.locator(".board .entry")).to_have_count(2)
