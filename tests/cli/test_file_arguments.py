"""Tab completion, and the wildcards that Knobel expands itself on Windows."""

import os
import subprocess

import pytest

from knobel import KnobelError
from knobel.cli.file_arguments import with_wildcards_expanded
from knobel.cli.sudoku.setter.printing import print_booklet

from helpers.support import KNOBEL


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("knobel su", "plain,sudoku"),
        ("knobel --version su", "plain,sudoku"),
        ("knobel maze tr", "plain,train"),
        ("knobel sudoku solve --eng", "plain,--engine"),
        ("knobel sudoku generate --level ha", "plain,hard"),
        ("knobel sudoku solve puz", "file,puz"),
        ("knobel sudoku print a.txt -o bo", "file,bo"),
    ],
)
def test_completion(typed, offered):
    environment = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    environment["_KNOBEL_COMPLETE"] = "bash_complete"
    printed = subprocess.check_output(KNOBEL, env=os.environ | environment, text=True)
    assert printed.split() == [offered]


def test_only_the_names_of_files_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "c[1].txt", "Whys"):
        (tmp_path / name).touch()
    typed = ["?.txt", "--title", "Why?", "--json", "c[1]*", "%PATH%"]
    expanded = ["a.txt", "b.txt", "--title", "Why?", "--json", "c[1].txt", "%PATH%"]
    assert list(with_wildcards_expanded(print_booklet, typed)) == expanded
    with pytest.raises(KnobelError, match=r"\*\.csv: There is no such file"):
        list(with_wildcards_expanded(print_booklet, ["*.csv"]))
