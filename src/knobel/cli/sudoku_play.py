"""`knobel sudoku play`, `resume` and `games`."""

import io
from datetime import datetime
from itertools import islice
from pathlib import Path

import click

from knobel import sudoku
from knobel.cli.options import (
    answer_option,
    box_option,
    json_option,
    language_option,
    symbols_option,
)
from knobel.cli.report import Exit, Report, say
from knobel.errors import KnobelError, Place
from knobel.messages import _, printable, quoted
from knobel.sources import byte_chunks, whole_document
from knobel.sudoku.play.moves import AutoFill


@click.command(help=_("Play a puzzle, or go on with a saved game, in the assistant's shell."))
@click.argument("file")
@click.option(
    "--auto",
    type=click.Choice(["off", "naked", "hidden"]),
    help=_("Which singles fill themselves in. The default is naked."),
)
@symbols_option
@box_option
@answer_option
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
    from knobel.sudoku.play.saves import is_saved_game

    if file == "-":
        raise KnobelError(_("Standard input is needed for playing. Give the puzzle as a file."))
    try:
        content = whole_document(byte_chunks(file))
    except KnobelError as error:
        raise error.at(Place(file)) from None
    if not is_saved_game(content):
        puzzle = _first_puzzle(content, file, symbols, box)
        puzzle = puzzle.with_answer_cells(answer) if answer else puzzle
        return _shell(sudoku.Game(puzzle, auto=auto or "naked"), None, as_json)
    if symbols or box or answer:
        raise KnobelError(_("A saved game keeps its symbols, boxes and grey cells."), Place(file))
    game = sudoku.Game.load(file)
    if auto:
        game.set_auto(auto)
    return _shell(game, Path(file), as_json)


@click.command(help=_("Go on with a game that 'games' lists; by default the last one played."))
@click.argument("game", required=False)
@json_option
@language_option
def resume(game: str | None, as_json: bool) -> Exit:
    from knobel.sudoku.play.library import saved_games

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
    from knobel.sudoku.play.library import saved_games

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
        say(_("There is no saved game yet."))
    return report.status


def _first_puzzle(content: bytes, file: str, symbols: str | None, box: str | None) -> sudoku.Grid:
    stream = io.BytesIO(content)
    stream.name = file
    errors: list[KnobelError] = []
    puzzles = sudoku.read(stream, symbols=symbols, box=box, on_error=errors.append)
    puzzle = next(puzzles, None)
    if errors or puzzle is None:
        raise errors[0]
    notes = list(puzzle.assumptions)
    if list(islice(puzzles, 1)):
        notes.append(_("The file holds several puzzles; this is the first."))
    for note in notes:
        say(Place(file).prefix(note))
    return puzzle


def _shell(game: sudoku.Game, opened: Path | None, as_json: bool) -> Exit:
    from knobel.cli.shell.session import run_shell
    from knobel.sudoku.play.library import Autosave

    return run_shell(Autosave(game, opened), Report(as_json=as_json))
