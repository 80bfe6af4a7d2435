import pytest

from knobel import KnobelError, maze
from knobel.maze.formats.partial_dictation import draft_of
from knobel.maze.geometry.rings import contacts_of

from helpers.defuser import border_dictation
from helpers.support import MAZE, ROOT, shared

PUZZLE = maze.parse(MAZE.read_text())
FULL = (ROOT / "examples" / "dictation.txt").read_text()
SHORT = (ROOT / "examples" / "border.txt").read_text()


def test_the_example_with_a_border_line_is_the_example_maze():
    puzzle = maze.parse(SHORT)
    assert contacts_of(puzzle.layout.rings) == contacts_of(PUZZLE.layout.rings)
    assert (maze.solve(puzzle).route, puzzle.warnings) == (maze.solve(PUZZLE).route, ())


@pytest.mark.slow
def test_the_modules_own_cases_decode_from_a_border_line():
    puzzles = list(maze.read(shared("maze/cases.jsonl")))
    assert len(puzzles) == 1200
    for puzzle in puzzles:
        layout = maze.parse(border_dictation(puzzle.layout)).layout
        assert maze.decode(layout, puzzle.serial).steps == puzzle.maze().steps


@pytest.mark.parametrize(
    ("text", "plain", "spoken"),
    [
        (FULL, "bottom right", "bottom-right"),
        (FULL, "bottom right", "the bottom right corner"),
        (FULL, "bottom right", "untenrechts"),
        (FULL, "top left", "upper-left-corner"),
        (FULL, "left bottom", "Ecke links/unten"),
        (FULL, "right top", "right and up"),
        (FULL, "A: J F C D H", "A: JFCDH"),
        (FULL, "A: J F C D H", "A: j-f-c dh"),
        (FULL, "A: J F C D H", "A touches J, F, C, D and H."),
        (SHORT, "I: E J", "I berührt E und J"),
        (FULL, "A: J F C D H", "A: juliet foxtrot Cäsar Dora H"),
        (FULL, "red:", "Red key:"),
        (FULL, "red: B\nyellow: D\nblue: G", "keys: B, D and G"),
        (FULL, "red: B\nyellow: D\nblue: G", "Schlüssel: bdg"),
        (FULL, "KN4BE7", "kilo november four bravo echo seven"),
        (FULL, "serial: KN4BE7", "Seriennummer: Kaufmann, Nordpol, vier, B wie Berta, Emil, 7"),
        (SHORT, "B / B C D / D H / H", "B corner C D corner H corner"),
        (SHORT, "border: E G I F B / B", "Rand: EGIFB|B"),
        (SHORT, "player", "Spieler"),
        (SHORT, "\n", "; "),
    ],
    ids=range(20),
)
def test_what_people_say(text, plain, spoken):
    text = text[text.index("serial") :]
    assert plain in text
    puzzle = maze.parse(text.replace(plain, spoken))
    assert (puzzle, puzzle.warnings) == (maze.parse(text), ())


@pytest.mark.parametrize("name", ["UP", "CORNER", "BORDER", "PLAYER", "BD", "TOP-LEFT", "KEYS"])
def test_a_word_that_was_a_name_stays_one(name):
    renamed = FULL.replace("J", name)
    never_a_head = renamed.replace(f"{name}: left", f"left: {name}")
    for text in (renamed, never_a_head):
        layout = maze.parse(text).layout
        assert set(layout.cells) == {*"ABCDEFGHI", name}
    assert name in maze.parse(renamed.replace("bottom right", "bottom-right")).layout.cells


@pytest.mark.parametrize("spoken", ["double kilo 4 B E 7", "Doppel-K vier Berta Emil sieben"])
def test_a_doubled_character_in_a_serial_number(spoken):
    assert maze.parse(SHORT.replace("KN4BE7", spoken)).serial == "KK4BE7"


def test_the_guide_takes_spelling_words_for_letters():
    assert "from G." in maze.Guide(["a b c d e", "foxtrot golf"]).question.text


def test_a_serial_number_without_cells_is_reported_as_that(cli):
    run = cli("maze solve -", stdin=SHORT + "serial: KN4BE8")
    assert "no line says which of its cells touch" in run.err


def test_an_eleventh_name_is_reported_as_that():
    slip = FULL.replace("C: F D", "C: F Q")
    with pytest.raises(maze.DictationError, match="Q is an eleventh name"):
        maze.parse(slip)
    assert "Q is an eleventh name" in draft_of(slip).conflict


@pytest.mark.parametrize(
    ("plain", "slip", "cause"),
    [
        ("B / B", "B /", "ends with B, but the next begins with C"),
        ("H J E", "H J E / E", "four groups"),
        ("E G I F", "E G E F", "E cannot touch the bottom twice"),
        ("player: F", "player: F\nplayer: G", "exactly one cell"),
        ("red: B", "keys: B D G F", "exactly one cell"),
        ("player: F", "player: Z", "no cell 'Z'"),
        ("border: E G I", "G: E I bottom\nborder: E I", "does not agree"),
    ],
)
def test_slips_in_the_new_lines_are_named(plain, slip, cause):
    with pytest.raises(KnobelError, match=cause):
        maze.parse(SHORT.replace(plain, slip))


def test_only_the_keys_that_are_left_are_needed(cli):
    route = maze.solve(PUZZLE).legs[-1]
    text = SHORT.replace("red: B", "").replace("yellow: D", "")
    run = cli("maze solve - --json --collected 2 --from", route.start, stdin=text)
    assert run.record["route"] == list(route.cells)
    run = cli("maze solve --json --collected 2 --keys G --from", route.start, MAZE)
    assert run.record["route"] == list(route.cells)
