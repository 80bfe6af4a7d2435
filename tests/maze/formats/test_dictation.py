import io
import json
import random

import pytest
import shapely

from knobel import KnobelError, maze

from helpers.support import MAZE, shared_records

PUZZLE = maze.parse(MAZE.read_text())
SIDES = {"bottom": (1, 0), "right": (0, 1), "top": (1, 1), "left": (0, 0)}
NAMES = "ABCDEFGHIJ"


def contacts_of(polygons):
    """From the geometry alone."""
    corners = [{(round(x, 9), round(y, 9)) for x, y in polygon} for polygon in polygons]
    contacts = []
    for cell, own in enumerate(corners):
        others = range(cell + 1, len(corners))
        contacts += [
            (NAMES[cell], NAMES[other]) for other in others if len(own & corners[other]) > 1
        ]
        for side, (axis, position) in SIDES.items():
            if sum(corner[axis] == position for corner in own) > 1:
                contacts.append((NAMES[cell], side))
    return contacts


def dictate(contacts, rng):
    """Shuffled, with each contact named once."""
    said = {}
    for pair in rng.sample(contacts, len(contacts)):
        subject, other = pair if pair[1] in SIDES or rng.random() < 0.5 else pair[::-1]
        said.setdefault(subject, []).append(other)
    return "".join(f"{subject}: {' '.join(others)}\n" for subject, others in said.items())


CONTACTS = contacts_of(PUZZLE.layout.polygons)
DICTATION = (
    "serial: KN4BE7\n" + dictate(CONTACTS, random.Random(0)) + "red: B\nyellow: D\nblue: G\n"
)


@pytest.mark.slow
def test_the_modules_own_cases_decode_from_dictation_and_are_drawn_readably():
    rng = random.Random(1)
    for case in shared_records("maze/cases.jsonl"):
        contacts = contacts_of(case["polygons"])
        layout = maze.parse(dictate(contacts, rng)).layout
        decoded = maze.decode(layout, case["serial"])
        options = [
            [list(map(NAMES.index, line)) for line in step.options] for step in decoded.steps
        ]
        assert options == [step["options"] for step in case["steps"]]
        assert [list(map(NAMES.index, line)) for line in decoded.passable] == case["passable"]
        assert contacts_of(layout.polygons) == contacts
        shapes = [shapely.Polygon(polygon) for polygon in layout.polygons]
        assert sum(shape.area for shape in shapes) == pytest.approx(1)
        # There is room for a name in every cell.
        assert min(shapely.maximum_inscribed_circle(shape, 0.002).length for shape in shapes) > 0.03


def assert_asks_for(missing, contacts, rng):
    with pytest.raises(maze.DictationError) as refusal:
        maze.parse(dictate([contact for contact in contacts if contact != missing], rng))
    assert missing in refusal.value.questions
    first, second = missing
    assert f"{first} touch {'the ' * (second in SIDES)}{second}" in str(refusal.value)


@pytest.mark.slow
def test_a_contact_left_out_of_the_modules_own_cases_is_asked_for():
    rng = random.Random(2)
    for case in shared_records("maze/cases.jsonl")[::2]:
        contacts = contacts_of(case["polygons"])
        assert_asks_for(rng.choice(contacts), contacts, rng)


def test_any_one_contact_left_out_is_asked_for():
    for missing in CONTACTS:
        assert_asks_for(missing, CONTACTS, random.Random(3))


def test_an_incomplete_dictation_is_bad_input(cli):
    run = cli("maze solve - --serial KN4BE7 --json", stdin=dictate(CONTACTS[1:], random.Random(0)))
    assert (run.status, run.record["status"]) == (2, "error")
    assert list(CONTACTS[0]) in run.record["questions"]
    assert "1 contact is missing. Ask the defuser: Does " in run.err


def test_a_dictation_that_has_only_begun():
    with pytest.raises(maze.DictationError, match=r"8 contacts .* ask about A, B, C.* the top"):
        maze.parse("A: B C")


def test_contacts_that_cannot_all_hold_are_named():
    with pytest.raises(maze.DictationError, match=r"cannot all hold: .*A-G") as refusal:
        maze.parse(DICTATION + "A: G\n")
    assert ("A", "G") in refusal.value.questions
    with pytest.raises(maze.DictationError, match="cannot all hold"):
        maze.parse(dictate(list(refusal.value.conflicts), random.Random(0)))


GERMAN = {"bottom": "Unten", "right": "rechts", "top": "oben", "left": "LINKS", "red": "Rot"}
GERMAN |= {"yellow": "gelb", "blue": "blau", "serial": "Seriennummer"}


def in_german(text):
    for english, german in GERMAN.items():
        text = text.replace(english, german)
    return text


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        in_german,
        lambda text: text.replace(" ", ", ").replace(":,", " :").replace("\n", ".\r\n\r\n"),
        lambda text: text.replace("\n", "; "),
        lambda text: "Bomb 3: the second module\n# from the stream\n```\n" + text + "```\n",
        lambda text: "".join(reversed(text.splitlines(keepends=True))),
        lambda text: text.replace("KN4BE7", "kn4 be7") + "bottom: G\nJ: A\nA: J\n",
    ],
)
def test_a_dictation_as_people_type_it(retype):
    puzzle = maze.parse(retype(DICTATION))
    assert puzzle == maze.parse(DICTATION)
    assert (puzzle.keys, puzzle.warnings) == (PUZZLE.keys, ())
    assert puzzle.maze().passable == PUZZLE.maze().passable


def test_any_other_word_can_be_a_name():
    puzzle = maze.parse("player: groß left top bottom\ngroß: right top bottom\n")
    assert puzzle.layout.lines == (("GROSS", "PLAYER"),)
    assert "10 cells, but 2" in puzzle.warnings[0]


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("A: A", "A cannot touch A"),
        ("A: red", "'RED' cannot be a name"),
        ("A B C", "Write a name, a colon"),
        ("red: C", "exactly one cell"),
        ("A: <b>", "cannot be a name"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(extra, cause):
    with pytest.raises(KnobelError, match=f"line {DICTATION.count(chr(10)) + 1}: .*{cause}"):
        maze.parse(DICTATION + extra)


def test_several_dictations_in_a_file():
    assert len(list(maze.read(io.StringIO(DICTATION * 2 + "---\n" + DICTATION)))) == 3


@pytest.mark.parametrize("cells", [2, 10, 60])
def test_convert_to_dictation_and_back_keeps_the_contacts(cli, cells):
    generated = cli(f"maze generate --cells {cells} --count 2 --seed 1")
    dictated = cli("maze convert - --to dictation", stdin=generated.out).out
    drawn = cli("maze convert -", stdin=dictated).records
    for before, after in zip(generated.records, drawn, strict=True):
        assert (after["lines"], after.get("keys")) == (before["lines"], before.get("keys"))
        assert (
            maze.parse(json.dumps(after)).layout.border
            == maze.parse(json.dumps(before)).layout.border
        )


def test_the_example_dictation_is_the_example_maze():
    puzzle = maze.parse(MAZE.with_name("dictation.txt").read_text())
    assert puzzle.maze().steps == PUZZLE.maze().steps
