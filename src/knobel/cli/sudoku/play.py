"""`knobel sudoku play`, `resume` and `games`."""

from datetime import datetime
from itertools import islice
from pathlib import Path

import click

from knobel import sudoku
from knobel.cli.options import json_option, language_option
from knobel.cli.report import Exit, Report, print_message
from knobel.cli.sudoku.input import Entries, labels_option, puzzles_or_save, reading_options
from knobel.errors import KnobelError, Place
from knobel.messages import _, printable, quoted
from knobel.sudoku.play.moves import AutoFill


@click.command(help=_("Play a puzzle, or go on with a saved game, in the assistant's shell."))
@click.argument("file")
@click.option(
    "--auto",
    type=click.Choice(["off", "naked", "hidden"]),
    help=_("Which singles fill themselves in. The default is naked, unless that solves it all."),
)
@reading_options
@json_option
@language_option
def play(
    file: str,
    auto: AutoFill | None,
    symbols: str | None,
    box: str | None,
    answer: str | None,
    as_json: bool,
) -> Exit:
    if file == "-":
        raise KnobelError(_("Standard input is needed for playing. Give the puzzle as a file."))
    found = puzzles_or_save(file, symbols, box, answer)
    if not isinstance(found, bytes):
        return _shell(_new_game(_first_puzzle(found, file), auto), None, as_json)
    game = sudoku.Game.load(file)
    if auto:
        game.set_auto(auto)
    return _shell(game, Path(file), as_json)


@click.command(help=_("Go on with a game that 'games' lists; by default the last one played."))
@click.argument("game", required=False)
@labels_option
@json_option
@language_option
def resume(game: str | None, as_json: bool) -> Exit:
    from knobel.sudoku.play.saved_games import saved_games

    for number, path in enumerate(saved_games(), 1):
        if game in (None, str(number), path.stem):
            return _shell(sudoku.Game.load(path), path, as_json)
    if game is None:
        raise KnobelError(_("There is no saved game yet."))
    raise KnobelError(_("There is no saved game {name}.").format(name=quoted(game)))


@click.command(help=_("List the saved games, the last one played first."))
@json_option
@language_option
def games(as_json: bool) -> Exit:
    from knobel.sudoku.play.saved_games import saved_games

    report, paths = Report(as_json=as_json), saved_games()
    for number, path in enumerate(paths, 1):
        try:
            game = sudoku.Game.load(path)
        except KnobelError as error:
            report.refuse(error)
            continue
        record = {
            "number": number,
            "name": path.stem,
            "path": str(path),
            "saved": f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}",
            "title": game.puzzle.title,
            "size": game.puzzle.size,
            "moves": game.moves,
            "free": game.free,
            "solved": game.solved,
        }
        if as_json:
            report.record(record)
        else:
            progress = _("solved") if game.solved else _("{free} free").format(free=game.free)
            line = "{number:3}  {saved}  {name}  {size}x{size}  ".format(**record) + progress
            report.line(printable(f"{line}  {game.puzzle.title or ''}".rstrip()))
    if not paths:
        print_message(_("There is no saved game yet."))
    return report.status


def _new_game(puzzle: sudoku.Grid, auto: AutoFill | None) -> sudoku.Game:
    if auto:
        return sudoku.Game(puzzle, auto=auto)
    game = sudoku.Game.without_spoilers(puzzle)
    if game.auto == "off":
        print_message(
            _("Auto-fill is off, as it would solve this puzzle at once. 'auto naked' turns it on.")
        )
    return game


def _first_puzzle(entries: Entries, file: str) -> sudoku.Grid:
    puzzle, *others = islice(entries, 2)
    if isinstance(puzzle, KnobelError):
        raise puzzle
    notes = list(puzzle.assumptions)
    if others:
        notes.append(_("The file holds several puzzles; this is the first."))
    for note in notes:
        print_message(note, Place(file))
    return puzzle


def _shell(game: sudoku.Game, opened: Path | None, as_json: bool) -> Exit:
    from knobel.cli.sudoku.shell.session import run_shell
    from knobel.sudoku.play.saved_games import Autosave

    return run_shell(Autosave(game, opened), Report(as_json=as_json))
