import pickle

from knobel import KnobelError, sudoku
from knobel.cli.advice import with_advice
from knobel.errors import Note

from helpers.support import as_rows, make_grid


def test_only_the_command_line_speaks_of_its_options(cli):
    text = as_rows(make_grid((3, 2), "1-6", share=0.7))
    (note,) = sudoku.parse(text).assumptions
    assert (note.option, "--" in note) == ("box", False)
    assert "--box" in cli("sudoku convert -", stdin=text).err


def test_an_option_without_its_own_advice_is_named():
    assert with_advice(KnobelError("It is missing.", option="it")) == "It is missing. Use --it."


def test_the_option_reaches_other_processes():
    for message in (Note("Guessed.", option="box"), KnobelError("Refused.", option="box")):
        assert with_advice(pickle.loads(pickle.dumps(message))) == with_advice(message)
