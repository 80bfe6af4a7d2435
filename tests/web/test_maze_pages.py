import json
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from knobel import maze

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
    page.get_by_role("button", name="Clear").click()
    expect_route(page, [])
    page.get_by_role("button", name="Restore").click()
    expect_route(page, maze.solve(PUZZLE).route)


@pytest.mark.refusals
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
    page.get_by_role("button", name="KN4BE7").click()
    expect_route(page, maze.solve(PUZZLE).route)

    for fault, cause in [("B: H\n", "cannot all hold"), ("B: <b>\n", "'<B>' cannot be a name")]:
        text.fill(DICTATION + fault)
        expect(page.locator(".maze-source")).to_contain_text(cause)
        expect_route(page, [])
        expect(page.locator(".maze-line.walls")).to_have_count(0)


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


@pytest.mark.refusals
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
    expect(page.get_by_text("which way is up")).to_be_visible()
    page.get_by_role("button", name="Turn", exact=True).click()
    expect_walls(page, maze.decode(read.layout.turned(90), MODULE.serial).walls)

    paste(page, b"no maze", "text/plain")
    expect(page.locator(".maze-source")).to_contain_text("No maze was found")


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
