"""German beyond Knobel's own messages, and the choice of language from Python."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import knobel
from knobel import sudoku

from helpers.support import HEXADOKU


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("sudoku solve", "Fehler: Es fehlt das Argument 'FILE...'"),
        ("sudoku solve x --jobs many", "'many' ist keine passende Zahl."),
        ("sudoku solve x --jobs 0", "0 liegt nicht im Bereich"),
        ("sudoku solve x --engine steam", "'steam' ist keiner der Werte"),
        ("sudoku solve x --job", "Die Option '--job' gibt es nicht."),
        ("sudoku solve x --json=1", "nimmt keinen Wert"),
        ("sudoku solve x --to", "braucht einen Wert"),
        ("sudoku hint x y", "Ein Argument ist zu viel (y)"),
        ("sudoku print x", "Es fehlt die Option"),
        ("chess", "Den Befehl 'chess' gibt es nicht."),
    ],
)
def test_faults_of_usage_are_told_in_german(cli, words, expected):
    run = cli(f"--lang de {words}")
    assert (run.status, expected in run.err) == (2, True), run.err
    assert not {"Usage:", "Error:", "Try", "[OPTIONS]", "Did"} & set(run.err.split())


def test_the_frame_of_the_help_follows_the_language(cli):
    german = " ".join(cli("sudoku generate --lang de --help").out.split())
    assert german.startswith("Aufruf: knobel sudoku generate [OPTIONEN]")
    assert ("auch: leicht, mittel, schwer" in german, "INTEGER" in german) == (True, False)
    english = cli("sudoku generate --help").out
    assert ("Usage:" in english, "auch:" in english) == (True, False)


@pytest.mark.parametrize("language", ["de", "en"])
def test_choices_may_be_german(cli, language):
    command = f"sudoku generate --size 6 --seed 1 --jobs 1 --lang {language}"
    english = cli(f"{command} --level easy --symmetry mirror --to line")
    assert english.status == 0
    assert cli(f"{command} --level Leicht --symmetry spiegel --to zeile") == english


def test_every_level_is_accepted_as_the_catalogue_words_it(cli):
    from knobel.cli.german.choices import english_choice
    from knobel.messages import _, set_language
    from knobel.sudoku.logic.explaining import LEVELS

    set_language("de")
    assert [english_choice(_(level)) for level in LEVELS] == list(LEVELS)


def test_a_program_chooses_the_language_for_all_its_threads(monkeypatch):
    monkeypatch.setattr("knobel.messages._program_language", None)
    grid = next(sudoku.read(HEXADOKU))
    english = sudoku.hint(grid).step.text
    knobel.use_language("de")
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(lambda: sudoku.hint(grid).step.text).result() != english
    with pytest.raises(knobel.KnobelError, match="'fr' ist keine"):
        knobel.use_language("fr")
    knobel.use_language(None)
    assert sudoku.hint(grid).step.text == english
