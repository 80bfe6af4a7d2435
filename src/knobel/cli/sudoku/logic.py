"""`knobel sudoku hint`, `explain` and `rate`."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from knobel import sudoku
from knobel.batches import one_by_one
from knobel.cli.options import box_option, json_option, language_option, symbols_option
from knobel.cli.output_files import OutputFile, PictureFiles, picture_option
from knobel.cli.parallel.workers import Workers, worker_options
from knobel.cli.report import Exit, Report, print_message
from knobel.cli.status_line import status_line
from knobel.cli.sudoku.batches import outcomes
from knobel.cli.sudoku.input import Entries, puzzles_or_save, reads_puzzles, timeout_option
from knobel.cli.sudoku.step_output import hint_record, hint_text, rating_text, step_record
from knobel.errors import KnobelError, Place
from knobel.files.sources import peek
from knobel.messages import _


@click.command(help=_("Give the easiest next step in a puzzle or a saved game."))
@click.argument("file")
@click.option(
    "--stage",
    type=click.IntRange(1, 3),
    default=3,
    help=_("1 says where to look, 2 adds the technique, and 3 the whole reasoning."),
)
@picture_option
@timeout_option
@symbols_option
@box_option
@json_option
@language_option
def hint(
    file: str,
    stage: int,
    output: Path | None,
    timeout: float | None,
    symbols: str | None,
    box: str | None,
    as_json: bool,
) -> Exit:
    report, pictures = Report(as_json=as_json), PictureFiles(output)

    def attempt(game: sudoku.Game) -> tuple[sudoku.Game, sudoku.Hint | None]:
        try:
            return game, game.hint(timeout=timeout)
        except TimeoutError:
            return game, None

    def give(game: sudoku.Game, given: sudoku.Hint | None) -> None:
        if given is None:
            report.flag(Exit.TIMEOUT)
            if as_json:
                report.record(hint_record(sudoku.Hint()) | {"status": "timeout"})
            print_message(_("Gave up at the timeout."))
            return
        if output:
            pictures.add(game.draw(given.step))
        if as_json:
            report.record(hint_record(given))
            return
        report.paragraph(hint_text(given, stage))
        if given.step and stage == 3:
            from knobel.cli.sudoku.shell import views

            views.show(views.evidence(game, given.step), report)

    found = puzzles_or_save(file, symbols, box, None)
    if isinstance(found, bytes):
        try:
            saved = sudoku.Game.from_json(found)
        except KnobelError as error:
            raise error.at(Place(file)) from None
        with status_line(lambda: _("Working")):
            give(*attempt(saved))
    else:

        def work(grid: sudoku.Grid, progress: object) -> tuple[sudoku.Game, sudoku.Hint | None]:
            return attempt(sudoku.Game(grid, auto="off"))

        for _grid, outcome in outcomes(one_by_one(work), found, report, report.refuse):
            give(*outcome)
    return report.status


@click.command(help=_("Explain every step from the clues to the solution."))
@reads_puzzles
@click.option(
    "-o", "--output", metavar="OUT.html", type=Path, help=_("Write an illustrated page instead.")
)
@timeout_option
def explain(entries: Entries, report: Report, output: Path | None, timeout: float | None) -> Exit:
    page = OutputFile(output, "html") if output else None

    def explanations() -> Iterator[sudoku.Explanation]:
        work = one_by_one(partial(sudoku.explain, timeout=timeout))
        for _grid, result in outcomes(work, entries, report, report.refuse):
            if result.status == "timeout":
                report.flag(Exit.TIMEOUT)
            if report.as_json:
                steps = list(map(step_record, result.steps))
                report.record({"steps": steps, "solved": result.solved, "status": result.status})
            yield result

    if page:
        from knobel.sudoku.render.steps import walk_through

        first, everything = peek(explanations(), 1)
        if first:
            page.write(walk_through(everything))
        return report.status
    for result in explanations():
        if not report.as_json:
            lines = [
                f"{number:3}. {step.name} ({step.rating}): {step.text}"
                for number, step in enumerate(result.steps, 1)
            ]
            report.paragraph("\n".join([*lines, result.verdict]))
    return report.status


@click.command(help=_("Rate puzzles on Sudoku Explainer's scale."))
@reads_puzzles
@timeout_option
@worker_options
def rate(entries: Entries, report: Report, timeout: float | None, workers: Workers) -> Exit:
    work = one_by_one(partial(sudoku.rate, timeout=timeout))
    for _grid, result in outcomes(work, entries, report, report.refuse, workers):
        if result.timed_out:
            report.flag(Exit.TIMEOUT)
        if report.as_json:
            report.record(asdict(result))
        else:
            report.line(rating_text(result))
    return report.status
