import json
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from knobel import maze

from helpers import browsing
from helpers.defuser import interview
from helpers.maze_logs import log_lines, strike
from helpers.screenshots import draw_module, names_in, png, scaled
from helpers.support import MAZE, ROOT

PUZZLE = maze.parse(MAZE.read_text())
DICTATION = (ROOT / "examples" / "dictation.txt").read_text()
MODULE = next(maze.generate(seed=7))


def cell(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}(,|$)"))


def expect_route(page, route):
    expect(page.locator(".maze-taps b")).to_have_text(list(route))


def expect_walls(page, walls):
    text = " ".join("-\u2060".join(line) for line in walls)
    expect(page.get_by_text("Walls:")).to_have_text(f"Walls: {text}")


def paste(page, content, media_type):
    page.evaluate(
        """([encoded, type]) => {
          const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File([bytes], "pasted", { type }));
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        [b64encode(content).decode(), media_type],
    )


def test_dictate_a_maze_and_get_its_route_by_keyboard(page, assert_accessible):
    page.goto("/#/maze")
    text = page.get_by_label("Who touches whom")
    expect(text).to_be_focused()
    page.keyboard.type("a j f c d h\nB: f c bo ri\n")
    expect(text).to_have_value("a: j f c d h\nB: f c bottom right\n")
    expect(page.get_by_text("What does C touch?")).to_be_visible()
    expect(page.locator(".maze-cell")).to_have_count(7)
    page.keyboard.insert_text(DICTATION[DICTATION.index("C:") : DICTATION.index("J:")])
    expect(page.get_by_text("Does E touch H, or J touch the left?")).to_be_visible()
    page.get_by_role("button", name=re.compile("J . left")).press("Enter")
    expect(page.get_by_text("The layout is complete.")).to_be_visible()
    page.keyboard.type("\nkn4be7bdgf")
    expect_route(page, maze.solve(PUZZLE).route)
    assert_accessible()

    page.get_by_role("button", name="Derivation").press("Enter")
    page.keyboard.press("ArrowRight")
    step = PUZZLE.maze().steps[0]
    expect(page.locator(".maze-derivation")).to_contain_text(f"{step.number} divided by {step.n}")
    expect(page.locator(".maze-number.chosen")).to_have_text(str(step.index))

    page.reload()
    expect_route(page, maze.solve(PUZZLE).route)
    page.get_by_role("button", name="Derivation").click()
    page.get_by_role("button", name="Clear").click()
    expect_route(page, [])
    page.get_by_role("button", name="Restore").click()
    expect_route(page, maze.solve(PUZZLE).route)
    expect(page.locator(".maze-derivation")).to_be_hidden()


@pytest.mark.slow
def test_faults_take_the_route_away_and_can_be_mended(page, assert_accessible):
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    page.goto("/#/maze")
    text = page.get_by_label("Who touches whom")
    text.fill(DICTATION.replace("KN4BE7", "KM4BE7"))
    expect(cell(page, "B")).to_have_accessible_name("B, Red key")
    cell(page, "F").click()
    expect(page.get_by_text("Something is wrong")).to_be_visible()
    assert_accessible()
    assert page.locator(".maze-answer button:visible").count() <= 3
    if (more := page.locator(".maze-answer summary")).count():
        more.click()
    page.get_by_role("button", name="KN4BE7").click()
    expect_route(page, maze.solve(PUZZLE).route)

    for fault, cause in [("B: H\n", "cannot all hold"), ("B: <b>\n", "'<B>' cannot be a name")]:
        text.fill(DICTATION + fault)
        expect(page.locator(".maze-source")).to_contain_text(cause)
        expect_route(page, [])
        expect(page.locator(".maze-line.walls")).to_have_count(0)


@pytest.mark.slow
def test_drag_the_sites_until_the_picture_matches(page):
    page.goto("/#/maze")
    page.get_by_label("Drag").check()
    page.get_by_role("textbox", name="Serial number").fill("KN4BE7")
    field = page.locator(".maze-ground").bounding_box()
    for name, (x, y) in zip(
        PUZZLE.layout.cells, json.loads(MAZE.read_text())["sites"], strict=True
    ):
        page.get_by_label(f"Site {name}").hover()
        page.mouse.down()
        page.mouse.move(field["x"] + x * field["width"], field["y"] + (1 - y) * field["height"])
        page.mouse.up()
    expect_walls(page, PUZZLE.maze().walls)
    page.get_by_label("Site B").click()
    page.keyboard.type("d\ng\nf\n")
    expect_route(page, maze.solve(PUZZLE).route)

    before = page.get_by_label("Site F").bounding_box()
    page.keyboard.press("ArrowUp")
    assert page.get_by_label("Site F").bounding_box()["y"] < before["y"]


@pytest.mark.slow
def test_flip_a_contact_by_its_line_or_in_the_list(page, assert_accessible):
    page.goto("/#/maze")
    page.get_by_label("Drag").check()
    page.get_by_role("textbox", name="Serial number").fill("KN4BE7")
    expect(page.get_by_text("once you have moved a letter")).to_be_visible()
    assert_accessible()
    field = page.locator(".maze-ground").bounding_box()
    page.mouse.click(field["x"] + 0.505 * field["width"], field["y"] + 0.5 * field["height"])
    expect(page.get_by_text("Walls:")).to_be_visible()
    page.get_by_label("Flip B-I").click()
    expect(page.get_by_label("Flip E-F")).to_be_visible()
    expect(page.get_by_label("Site A")).to_be_visible()


def test_the_guide_asks_until_there_is_a_route(page, assert_accessible):
    page.goto("/#/maze")
    page.get_by_label("Guided").check()
    answer = page.locator("#guide-answer")
    expect(answer).to_be_focused()
    answer.fill("a b a")
    answer.press("Enter")
    expect(page.get_by_text("A cannot touch the bottom twice")).to_be_visible()
    answer.fill("")
    *answers, last = interview(PUZZLE.layout).answers
    page.keyboard.type("".join(f"{text}\n" for text in answers))
    expect(page.get_by_text(maze.Guide(answers).question.text)).to_be_visible()
    assert_accessible()
    page.keyboard.type(f"{last}\n")
    expect(page.get_by_role("textbox", name="Serial number")).to_be_focused()
    page.keyboard.type("kilo november 4 bravo echo 7\nbdgf")
    expect_route(page, maze.solve(PUZZLE).route)
    expect(page.get_by_text("up along the left side, to the top-left corner")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Card for both players").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_log_pasted_into_a_field_opens_with_its_strikes(page, assert_accessible):
    wall = map(PUZZLE.layout.index, PUZZLE.maze().walls[0])
    log = "".join([*log_lines(1, puzzle=MODULE), *log_lines(2), strike(2, *wall)])
    page.goto("/#/maze")
    serial = page.get_by_role("textbox", name="Serial number")
    serial.fill("E62CW2")
    serial.focus()
    browsing.paste(page, log)
    expect(page.get_by_text("you entered E62CW2, but the file has KN4BE7")).to_be_visible()
    expect_route(page, [])
    page.get_by_role("button", name="Use KN4BE7").click()
    expect(serial).to_have_value("")
    expect(page.locator("select option")).to_have_text(
        [f"Module 1 · {MODULE.serial}", "Module 2 · KN4BE7 · 1 strike"]
    )
    expect(page.locator(".maze-line.struck")).to_have_count(1)
    assert_accessible()
    link = page.get_by_role("button", name="Show step")
    link.click()
    expect(page.locator(".maze-derivation")).to_contain_text(f"Step {link.inner_text()[-1]} of 9")


@pytest.mark.slow
@pytest.mark.refusals
@pytest.mark.server_only
def test_screenshots_add_up_and_can_be_turned(page, tmp_path):
    overview, walk = (png(scaled(draw_module(MODULE, phase=it), 400)) for it in ("overview", "red"))
    (tmp_path / "overview.png").write_bytes(overview)
    (read,) = maze.read(tmp_path / "overview.png")
    names = dict(zip(MODULE.layout.cells, names_in(read, MODULE.layout.polygons), strict=True))
    page.goto("/#/maze")
    page.get_by_role("textbox", name="Serial number").fill(MODULE.serial)
    paste(page, overview, "image/png")
    expect(page.get_by_role("img", name="The screenshot")).to_be_visible()
    page.locator("input[type=file]").set_input_files(
        {"name": "walk.png", "mimeType": "image/png", "buffer": walk}
    )
    expect_route(page, [names[it] for it in maze.solve(MODULE).route])
    expect(page.get_by_text("which way is up")).to_be_hidden()
    page.get_by_role("button", name="Turn", exact=True).click()
    expect_walls(page, maze.decode(read.layout.turned(90), MODULE.serial).walls)

    paste(page, b"no maze", "text/plain")
    expect(page.get_by_text("No maze was found")).to_be_visible()
    page.get_by_label("Dictate").check()
    expect(page.get_by_text("No maze was found")).to_be_hidden()

    upside_down = png(scaled(draw_module(MODULE, phase="red"), 400)[::-1, ::-1])
    page.get_by_role("button", name="Clear").click()
    page.locator("input[type=file]").set_input_files(
        [{"name": "a.png", "mimeType": "image/png", "buffer": it} for it in (overview, upside_down)]
    )
    expect(page.get_by_role("img", name="The screenshot")).to_be_visible()
    page.get_by_role("textbox", name="Serial number").fill(MODULE.serial)
    expect_route(page, [names[it] for it in maze.solve(MODULE).route])


def test_take_a_strike_and_then_win(page, assert_accessible):
    first, *rest = maze.solve(MODULE).route
    (behind_a_wall,) = {it for line in MODULE.maze().walls if first in line for it in line} - {
        first
    }
    page.goto("/#/maze/practice/7")
    cell(page, "F").hover()
    expect(page.locator(".maze-hints path")).to_have_count(
        sum("F" in line for line in MODULE.layout.lines)
    )
    cell(page, "F").click()
    cell(page, first).click()
    cell(page, behind_a_wall).click()
    expect(page.get_by_text("Strike!")).to_be_visible()
    expect(page.locator(".maze-line.walls")).to_have_count(1)
    assert_accessible()

    page.reload()
    page.get_by_role("button", name="Take to the desk").click()
    expect_route(page, rest)
    page.get_by_role("link", name="Practice").click()
    expect(page.get_by_text("Strike!")).to_be_visible()
    page.keyboard.type("a" + "".join(rest).lower())
    expect(page.get_by_text(re.compile(r"Solved in \d+:\d\d\. Strikes: 1\."))).to_be_visible()


@pytest.mark.refusals
def test_the_trainer_explains_a_slip(page, assert_accessible):
    decoded = MODULE.maze()
    page.goto("/#/maze/trainer/7")
    page.get_by_label("read in base 36").fill("many")
    page.keyboard.press("Enter")
    expect(page.get_by_text("'many' is not a number.")).to_be_visible()
    page.get_by_label("read in base 36").fill(str(decoded.number))
    page.keyboard.press("Enter")
    answer = page.get_by_label("on the border")
    answer.fill(" ".join(decoded.border_cells[1:]))
    cell(page, decoded.border_cells[0]).click()
    page.keyboard.press("Enter")
    expect(page.locator(".message.error")).to_contain_text("Start in the bottom-left corner")
    expect(page.locator(".maze-number")).to_have_count(len(decoded.border_cells))
    assert_accessible()


def test_one_enter_too_many_leaves_a_finished_lesson(page):
    trainer, answers = maze.Trainer(MODULE.maze()), []
    while question := trainer.question:
        answers.append(" ".join(question.expected))
        trainer.answer(answers[-1])
    progress = json.dumps({"seed": 7, "answers": answers[:-1]})
    page.add_init_script(f"sessionStorage.setItem('maze.trainer', {json.dumps(progress)})")
    page.goto("/#/maze/trainer/7")
    page.get_by_label("Which line").fill(answers[-1])
    page.keyboard.press("Enter")
    expect(page.get_by_text("Finished without a slip.")).to_be_visible()
    page.keyboard.press("Enter")
    assert page.evaluate("location.hash") == "#/maze/trainer/7"
