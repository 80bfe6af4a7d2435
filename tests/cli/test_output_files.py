"""Every `-o` takes the same care."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GAME = ROOT / "tests/fixtures/game-version-1.json"
PUZZLE = "1...\n..1.\n.2..\n...3\n"
MAZE = (ROOT / "examples/maze.json").read_text()
COMMANDS = [
    ("sudoku hint", PUZZLE, "svg"),
    ("sudoku explain", PUZZLE, "html"),
    ("sudoku print", PUZZLE, "pdf"),
    ("maze solve", MAZE, "svg"),
    ("maze play", MAZE, "svg"),
    ("maze train", MAZE, "svg"),
    ("maze print", MAZE, "pdf"),
]


class Writer:
    def __init__(self, cli, folder, command, content, kind):
        self._cli, self._command, self.kind = cli, command, kind
        self.source = folder / f"input.{kind}"
        self.source.write_text(content)
        self.target = folder / f"out.{kind}"

    def to(self, path):
        return self._cli(self._command, self.source, "-o", path)


@pytest.fixture(params=COMMANDS, ids=[command for command, *_rest in COMMANDS])
def writer(request, cli, tmp_path):
    return Writer(cli, tmp_path, *request.param)


def test_its_own_earlier_output_is_replaced_under_any_name(writer, tmp_path):
    for path in (writer.target, tmp_path / "no-suffix", tmp_path / "tmp.X7kQ2bV9wa"):
        assert [writer.to(path).status != 2 for _attempt in range(2)] == [True, True]
        assert path.stat().st_size > 500


def test_a_saved_game_is_never_replaced(writer, tmp_path):
    for path in (tmp_path / "game.json", writer.target):
        shutil.copy(GAME, path)
        run = writer.to(path)
        assert (run.status, "is a saved game" in run.err) == (2, True)
        assert path.read_bytes() == GAME.read_bytes()


def test_an_input_is_not_replaced_under_another_name(writer):
    before = writer.source.read_bytes()
    writer.target.hardlink_to(writer.source)
    for path in (writer.source, writer.target):
        assert "would overwrite the input" in writer.to(path).err
        assert path.read_bytes() == before


def test_a_suffix_of_another_format_is_refused(writer, tmp_path):
    run = writer.to(tmp_path / "out.JPG")
    assert (run.status, f".{writer.kind}" in run.err) == (2, True)
    assert not (tmp_path / "out.JPG").exists()


def test_a_failed_write_keeps_the_old_file(writer, monkeypatch):
    def full_disk(_file):
        raise OSError(28, "No space left on device")

    writer.target.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    run = writer.to(writer.target)
    assert (run.status, "No space left" in run.err) == (2, True)
    assert writer.target.read_bytes() == b"old"
    assert not list(writer.target.parent.glob(".*.tmp"))


def test_a_numbered_picture_does_not_replace_a_saved_game(cli, tmp_path):
    second = Path(shutil.copy(GAME, tmp_path / "hint-2.svg"))
    run = cli("sudoku hint - -o", tmp_path / "hint.svg", stdin=f"{PUZZLE}\n{PUZZLE}")
    assert (run.status, second.read_bytes()) == (2, GAME.read_bytes())


def test_a_replaced_file_stays_private(cli, tmp_path):
    page = tmp_path / "steps.htm"
    page.touch(0o600)
    cli("sudoku explain - -o", page, stdin=PUZZLE)
    assert (page.stat().st_mode & 0o777, page.stat().st_size > 500) == (0o600, True)
