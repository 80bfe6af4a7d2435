import os
import select

import pytest

from knobel import sudoku
from knobel.cli.sudoku.shell.vocabulary import COMMANDS, command_named

from helpers.support import HEXADOKU, KNOBEL, make_grid, shared


@pytest.fixture
def play(cli):
    return lambda *commands, file=HEXADOKU, options="--json": cli(
        "sudoku play", file, options, stdin="\n".join(commands)
    )


def test_the_articles_session(play):
    article = shared("sudoku/sets/elektor_2006_01.txt")
    shown, asked, counted, _moved, blamed = play(
        ".ebene", "2 1 ?", ".v", "0 2 1 z!", "mistake", file=article
    ).records
    assert (shown["auto_filled"], shown["free"]) == (8, 126)
    assert asked["candidates"] == list("04AF")
    assert counted["counts"][2 * 16 + 1] == 4
    assert blamed["mistake"] == {"cell": [2, 1], "symbol": "0"}
    by_hand = play("2 1 ?", file=article, options="--json --auto off")
    assert by_hand.record["candidates"] == list("014ACF")


def test_the_articles_words_do_what_ours_do(play):
    ours = "show,givens,candidates 0 1,counts,set D 0 1,save,undo,redo,restart,auto,auto,load"
    his = ".ebene,start,0 1 ?,.v,d 0 1 Z!,save_zuege,z,n,neu,automatik,au,lade_zuege"
    first, second = (
        play(*words.split(","), options="--json --auto off").records for words in (ours, his)
    )
    assert first == second
    assert [record["moves"] for record in first] == [0, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1]
    assert first[-1]["grid"] == first[4]["grid"]
    assert not any("error" in record for record in first)


@pytest.mark.parametrize(
    "command",
    [
        *(
            "frobnicate",
            "set",
            "set 5 0",
            "set G 0 0",
            "set 5 0 10",
            "set 5 0 3",
            "set 5 r0c0-r0c1",
        ),
        *("undo", "redo", "goto 7", "goto nowhere", "mark 12", "mark", "auto always", "show 1"),
        *("load", "load missing.json", "save a\0b", "plane", "rewind", "z!", "\x1b[2J"),
    ],
)
def test_a_refused_command_changes_nothing(play, command):
    before, refused = play("show", command).records
    assert refused.pop("error").isprintable()
    assert refused == before


@pytest.mark.parametrize(
    ("symbols", "command", "entered"),
    [("1-16", "set 15 16 1", "15"), ("0-F", "set f f 0", "F"), ("A-P", "set p r16c1", "P")],
)
def test_pitfall_every_alphabet_can_be_typed(play, tmp_path, symbols, command, entered):
    (path := tmp_path / "empty.txt").write_text(sudoku.convert(make_grid(symbols=symbols, share=0)))
    assert play(command, file=path).record["grid"][15 * 16] == entered


def test_mistake_offers_to_go_back(play):
    out = play("set D 0 1", "set 4 0 0", "mistake", options="--auto off").out
    assert "Move 2, entering 4 in r0c0, left no solution. Type 'rewind'" in out
    last = play(
        "set D 0 1", "set 4 0 0", "set 8 0 2", "rewind", options="--json --auto off"
    ).records[-1]
    assert (last["moves"], last["grid"][:3]) == (1, [None, "D", None])


def test_finishing_shows_the_answer(play):
    assert play("solve", options="--lang en").out.endswith("Solved! The answer is 6A812.\n")


def test_quit_is_answered_and_ends_the_game(play):
    assert len(play("help", "", "branches", "plane 0", "quit", "show").records) == 4


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("symbols", ["0-F", "1-16"])
@pytest.mark.parametrize("share", [0.3, 0.5])
def test_a_board_and_its_prompt_fit_80x24(play, tmp_path, language, symbols, share):
    (path := tmp_path / "grid.txt").write_text(
        sudoku.convert(make_grid(symbols=symbols, share=share))
    )
    out = play(file=path, options=f"--lang {language} --auto off").out
    *board, combinations = out.splitlines()
    assert "\x1b" not in out
    assert max(map(len, board)) <= 80
    assert len(board) + -(-len(combinations) // 80) < 24
    assert int(combinations[1:]) == sudoku.Game(next(sudoku.read(path)), auto="off").combinations


def test_the_board_counts_the_free_cells(play, tmp_path):
    (path := tmp_path / "grid.txt").write_text("12..\n3...\n....\n...1\n")
    lines = play(file=path, options="--auto off").out.splitlines()
    assert [line.split("|")[3].split()[0] for line in lines if "|" in line] == list("2343")
    assert lines[6].split()[1:5] == list("2343")
    assert [line.split() for line in lines[7:9]] == [["1", "4"], ["4", "3"]]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("box", "symbols"),
    [
        ((2, 2), "1-4"),
        ((2, 3), "1-6"),
        ((3, 3), "1-9"),
        ((4, 4), "0-F"),
        ((4, 4), "1-16"),
        ((5, 5), "A-Y"),
    ],
)
def test_a_copy_of_the_board_reads_as_the_puzzle(play, tmp_path, box, symbols, language):
    (path := tmp_path / "grid.txt").write_text(sudoku.convert(grid := make_grid(box, symbols)))
    assert sudoku.parse(play(file=path, options=f"--auto off --lang {language}").out) == grid


def in_a_terminal(keystrokes, **environment):
    """Sends each string once the shell has drawn the text that goes with it."""
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals")
    process, terminal = pty.fork()
    if not process:
        settings = {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
        os.execve(KNOBEL[0], [*KNOBEL, "sudoku", "play", str(HEXADOKU)], os.environ | settings)
    screen = ""
    try:
        for awaited, keys in keystrokes:
            seen = len(screen)
            while not (awaited in screen[seen:] and ">" in screen[seen:].rpartition(awaited)[2]):
                assert select.select([terminal], [], [], 30)[0], screen
                screen += os.read(terminal, 65536).decode()
            os.write(terminal, keys.encode())
        assert os.waitpid(process, 0)[1] == 0
    finally:
        os.close(terminal)
    return screen


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_colour_completion_and_history(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    keys = [
        ("Free", "set D 0 1\r"),
        ("Moves: 1", "cand\t 0 0\r"),
        ("r0c0", "\x1b[A\r"),
        ("r0c0", "\x04"),
    ]
    screen = in_a_terminal(keys)
    assert all(style in screen for style in ["\x1b[1mC", "\x1b[1;36mD", "\x1b[32m"])
    assert "\x1b[1mC" not in in_a_terminal([("Free", "\x04")], NO_COLOR="1")


def test_a_puzzle_that_auto_fill_would_solve_opens_unsolved(play, tmp_path):
    (path := tmp_path / "easy.txt").write_text("# answer_cells: r1c2\n1..4\n.41.\n2..3\n.32.")
    run = play("show", "auto naked", file=path)
    assert [record["free"] for record in run.records] == [8, 0]
    assert "Auto-fill is off" in run.err
    assert play("show", file=path, options="--json --auto naked").record["solved"]
    assert play("show").err == ""


def test_the_german_words_do_what_the_english_ones_do(play):
    english = "auto off,set 4 0 0,mistake,verify where,rewind,hint,apply,undo,erase 0 0,help,quit"
    german = (
        "automatik aus,setze 4 0 0,Fehler,prüfen wo,zurueckspulen,TIPP,anwenden,ZURÜCK,"
        "löschen 0 0,hilfe,ende"
    )
    records = play(*german.split(",")).records
    assert records == play(*english.split(",")).records
    assert not any("error" in record for record in records)


def test_every_word_names_one_command_and_the_german_help_lists_them(play):
    for name, command in COMMANDS.items():
        words = [name, *command.german_words.split(), *command.article_words.split()]
        assert set(map(command_named, words)) == {name}
    lines = play("hilfe", options="--lang de").out.splitlines()[-len(COMMANDS) :]
    assert [command_named(line.split()[0]) for line in lines] == list(COMMANDS)
    assert max(map(len, lines)) <= 80
    assert lines[-2].startswith("hilfe")


def test_rewinding_says_when_it_has_to_go_further_back(play):
    out = play("set 4 0 0", "set 7 F F", "set E 0 0", "rewind", options="--auto off").out
    assert "just before move 1" in out.splitlines()[-1]


def test_a_game_can_be_renamed(play, cli):
    play("rename Elektor, März 2006")
    assert cli("sudoku games --json").record["title"] == "Elektor, März 2006"


def test_labels_from_one_are_typed_as_they_are_shown(play):
    records = play("set E 1 1", "set 7 r16c16", options="--json --labels-from 1").records
    assert records[-1]["grid"][::255] == ["E", "7"]
    out = play(options="--labels-from 1 --auto off").out
    assert out.split()[:16] == list(map(str, range(1, 17)))
    assert sudoku.parse(out).values == sudoku.parse(HEXADOKU.read_text()).values
