import json
from functools import cache

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from pydantic_core import to_jsonable_python

from knobel import maze
from knobel.app.maze.desk.routes import Request, act
from knobel.app.maze.files import last_modules, module_view
from knobel.app.maze.views import field_view
from knobel.maze.formats.dictation import as_dictation
from knobel.maze.geometry.polygons import contains

from helpers.defuser import interview
from helpers.maze_logs import log_lines, strike
from helpers.maze_pictures import pictured

MODULES = ONE, TWO, THREE = list(maze.generate(count=3, seed=11))


class Page:
    """Sends back the state, as the page does."""

    def __init__(self):
        self.state = {}
        self.do()

    def do(self, *actions):
        request = Request.model_validate_json(json.dumps({"state": self.state, "actions": actions}))
        answer = to_jsonable_python(act(request))
        self.state, self.view, self.refusal = answer["state"], answer["view"], answer["refusal"]
        return self

    def choose(self, label):
        choices = [choice for it in self.view["questions"] for choice in it["choices"]]
        return self.do(next(it["action"] for it in choices if label in it["label"]))

    @property
    def route(self):
        return self.view["solution"] and self.view["solution"]["route"]


def opening(*puzzles):
    return {"do": "open", "modules": [module_view(it, 1)["module"] for it in puzzles]}


@cache
def logged(puzzle):
    return maze.parse("".join(log_lines(1, puzzle=puzzle)))


def dictating(text):
    return {"do": "show", "kind": "dictation"}, {"do": "dictate", "text": text}


def typing(**entries):
    return [{"do": "enter", "name": name, "text": text} for name, text in entries.items()]


def route_of(puzzle, names=None):
    return [names[cell] if names else cell for cell in maze.solve(puzzle).route]


def test_a_logs_serial_stays_with_the_log():
    page = Page().do(opening(logged(ONE)), *dictating(as_dictation(TWO)))
    assert page.do(*typing(player=TWO.player_start)).route == route_of(TWO)
    assert page.do(opening(THREE)).route == route_of(THREE)
    page.do(opening(logged(ONE)), opening(pictured(TWO, "overview")[0]))
    assert (page.view["solution"], page.view["ask"]) == (None, "What is the serial number?")


def test_a_typed_value_that_disagrees_with_the_source_is_asked_about():
    page = Page().do(*typing(serial=ONE.serial), opening(TWO))
    assert page.view["solution"] is None
    assert f"{ONE.serial}, but the file has {TWO.serial}" in page.view["questions"][0]["text"]
    assert page.choose(TWO.serial).route == route_of(TWO)
    page.do(*typing(serial=ONE.serial)).choose(ONE.serial)
    assert page.route
    assert "Yours is used" in page.view["warnings"][0]


def test_what_was_typed_for_another_layout_is_asked_about():
    bare = [as_dictation(maze.Puzzle(layout=it.layout)) for it in MODULES]
    page = Page().do(*dictating(bare[0]), *typing(serial=ONE.serial, red="A"), *dictating(bare[1]))
    assert f"Serial number {ONE.serial}, Red key A" in page.view["questions"][0]["text"]
    assert page.choose("keep").view["solution"]
    assert page.do(*dictating(bare[2])).choose("remove").view["typed"] == {}


def retyping(serial):
    return [action for end in range(7) for action in typing(serial=serial[:end])]


def test_the_next_bombs_serial_is_not_taken_for_a_correction():
    page = Page().do(*dictating(bare_dictation(ONE)), *retyping("KN4BE7"), *typing(red="A"))
    assert page.do(*retyping("NK4BE7")).view["solution"]
    assert page.do(*retyping(ONE.serial)).view["solution"] is None
    assert f"NK4BE7. Is {ONE.serial}" in page.view["questions"][0]["text"]
    assert page.choose("correction").view["solution"]
    page.do(*retyping(TWO.serial)).choose("clear")
    assert (page.view["typed"], page.view["complete"]) == ({"serial": TWO.serial}, False)
    page.do(*dictating(bare_dictation(TWO)), *typing(**dict(TWO.goals), player=TWO.player_start))
    assert page.route == route_of(TWO)


@pytest.mark.parametrize("turned", [0, 90, 180])
@pytest.mark.parametrize("order", [1, -1])
def test_overview_and_walk_add_up_in_either_order(turned, order):
    pictures = [pictured(ONE, "overview"), pictured(ONE, "walking", turned=turned)]
    (first, names), (second, _names) = pictures[::order]
    page = Page().do(
        opening(first), *typing(serial=ONE.serial), *dictating("A: B"), opening(second)
    )
    assert page.route == route_of(ONE, names)
    assert page.state["desk"]["modules"][0]["warnings"] == []


def test_two_modules_in_a_picture_each_add_up():
    (one, names), (two, _names) = pictured(ONE, "overview"), pictured(TWO, "overview")
    page = Page().do(opening(one, two), opening(two, pictured(ONE, "walking", turned=180)[0]))
    assert page.do(*typing(serial=ONE.serial)).route == route_of(ONE, names)
    assert len(page.state["desk"]["modules"]) == 2


def test_a_screenshot_adds_the_player_to_its_log():
    page = Page().do(opening(logged(ONE)), opening(pictured(ONE, "walking", turned=180)[0]))
    assert page.route == route_of(ONE)


def test_a_strike_keeps_the_keys_taken_and_raises_no_alarm():
    overview, names = pictured(ONE, "overview")
    red = ONE.keys[0]
    walk, struck = (
        pictured(ONE, it, player=red, collected=n)[0]
        for it, n in [("walking", 1), ("strike", None)]
    )
    page = Page().do(opening(overview), *typing(serial=ONE.serial), opening(struck))
    assert page.view["solution"]["misfit"] is None
    page.do(opening(walk), opening(struck))
    assert page.route == [names[cell] for cell in ONE.maze().route(red, keys=ONE.keys[1:])]


def test_only_what_the_route_still_needs_is_asked_for():
    page = Page().do(opening(logged(ONE)), *typing(collected="2"))
    assert page.view["ask"] == "Tap any cell. Which one lights up?"
    page = Page().do(opening(maze.Puzzle(layout=ONE.layout, serial=ONE.serial)))
    page.do(*typing(collected="2", blue=ONE.keys[2], player=ONE.keys[1]))
    assert page.route == ONE.maze().route(ONE.keys[1], keys=ONE.keys[2:])


def test_the_guide_leads_to_the_route():
    answers = [{"do": "answer", "text": text} for text in interview(ONE.layout).answers]
    page = Page().do({"do": "show", "kind": "guided"}, *typing(serial=ONE.serial), *answers[:-1])
    assert (page.view["complete"], page.view["solution"]) == (False, None)
    assert "no cell 'ZZ'" in page.do({"do": "answer", "text": "zz"}).refusal
    page.do(answers[-1], *typing(**dict(ONE.goals), player=ONE.player_start))
    assert page.route == route_of(ONE)


def test_dragging_gives_no_walls_untouched_and_a_flip_changes_one_contact():
    page = Page().do({"do": "show", "kind": "sites"}, *typing(serial=ONE.serial))
    assert page.view["solution"] is None

    def contacts():
        return {frozenset(it["cells"]): it["contact"] for it in page.view["dragged"]["contacts"]}

    before = contacts()
    page.do({"do": "flip", "contact": before[frozenset("EF")]})
    assert contacts().keys() ^ before.keys() == {frozenset("EF"), frozenset("BI")}
    assert page.view["solution"]
    page.do({"do": "flip", "contact": contacts()[frozenset("BI")]})
    assert (contacts(), page.state["desk"]["flipped"]) == (before, None)
    page.do({"do": "flip", "contact": before[frozenset(("B", "top"))]})
    assert frozenset("AC") in contacts()
    assert "cannot be flipped" in page.do({"do": "flip", "contact": [0, 9]}).refusal


def test_a_line_shorter_than_the_game_draws_is_warned_of():
    page = Page().do({"do": "show", "kind": "sites"}, {"do": "drag", "sites": ONE.sites})
    assert page.view["dragged"]["warning"] is None
    sites = [[x, y] for x in (0.1, 0.3, 0.5, 0.7, 0.9) for y in (0.25, 0.75)]
    sites = [[x + 0.003 * n * (n % 2), y] for n, (x, y) in enumerate(sites)]
    assert (
        "no line as short as" in page.do({"do": "drag", "sites": sites}).view["dragged"]["warning"]
    )


def test_a_strike_in_a_log_names_its_wall_and_step():
    decoded = ONE.maze()
    wall = decoded.walls[0]
    text = "".join([*log_lines(1, puzzle=ONE), strike(1, *map(ONE.layout.index, wall))])
    (found,) = last_modules(text.encode(), lambda _done: None)["modules"][0]["module"]["strikes"]
    assert tuple(found["cells"]) == wall
    assert wall in decoded.steps[found["step"] - 1].options


def test_a_keys_badge_lies_in_its_cell():
    for seed in range(5, 12):
        for cell in field_view(next(maze.generate(seed=seed)).layout)["cells"]:
            assert contains(cell["outline"], cell["badge"])


def bare_dictation(module):
    return as_dictation(maze.Puzzle(layout=module.layout))


class MixedModules(RuleBasedStateMachine):
    """The expert types the values of the module that is shown, and is careless in all else."""

    modules = st.sampled_from(MODULES)

    def __init__(self):
        super().__init__()
        self.page = Page()

    @rule(module=modules)
    def open_a_log(self, module):
        self.page.do(opening(logged(module)))

    @rule(
        shown=st.lists(modules, min_size=1, max_size=2, unique=True),
        phase=st.sampled_from(["overview", "walking"]),
    )
    def paste_a_screenshot(self, shown, phase):
        self.page.do(opening(*(pictured(it, phase)[0] for it in shown)))

    @rule(module=modules, write=st.sampled_from([as_dictation, bare_dictation]))
    def dictate(self, module, write):
        self.page.do(*dictating(write(module)))

    @rule(kind=st.sampled_from(["dictation", "file"]), chosen=st.integers(0, 2))
    def look_at_another_source(self, kind, chosen):
        self.page.do({"do": "show", "kind": kind, "chosen": chosen})

    @rule(with_keys=st.booleans())
    def type_the_shown_modules_values(self, with_keys):
        if shown := self.shown():
            module, names = shown
            keys = {colour: names[key] for colour, key in module.goals if with_keys}
            self.page.do(*typing(serial=module.serial, player=names[module.player_start], **keys))

    @rule(module=modules)
    def type_a_serial_against_the_source(self, module):
        if self.page.view["said"].get("serial"):
            self.page.do(*typing(serial=module.serial))

    @rule(keep=st.booleans())
    def answer_a_question(self, keep):
        for question in self.page.view["questions"][:1]:
            # Whoever confirms another layout's values has been warned, and is not tested here.
            may_keep = keep and "Which is right?" in question["text"]
            self.page.do(question["choices"][not may_keep]["action"])

    @rule()
    def clear_or_restore(self):
        self.page.do({"do": "clear"})

    def shown(self):
        """The module on the desk, and the desk's name for each of its cells."""
        if not self.page.view["complete"]:
            return None
        lines = {frozenset(line["cells"]) for line in self.page.view["field"]["lines"]}
        for module in MODULES:
            for names in ({it: it for it in module.layout.cells}, pictured(module, "overview")[1]):
                if {frozenset(map(names.get, line)) for line in module.layout.lines} == lines:
                    return module, names
        raise AssertionError("The desk shows a layout that no source had.")

    @invariant()
    def a_route_without_a_warning_is_the_modules_own(self):
        view = self.page.view
        if not view["solution"] or view["warnings"]:
            return
        module, names = self.shown()
        assert view["values"]["serial"] == module.serial
        for colour, key in module.goals:
            assert view["values"][colour] in (None, names[key])


TestMixedModules = MixedModules.TestCase
TestMixedModules.settings = settings(max_examples=8, stateful_step_count=12)


@pytest.mark.slow
class TestMixedModulesAtLength(MixedModules.TestCase):
    settings = settings(max_examples=25, stateful_step_count=20)
