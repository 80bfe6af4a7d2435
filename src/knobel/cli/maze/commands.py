"""`knobel maze`."""

from itertools import islice
from pathlib import Path

import click

from knobel import maze
from knobel.cli.lazy_group import LazyGroup
from knobel.cli.links import base_option, link_base
from knobel.cli.maze import practice
from knobel.cli.maze.input import Entries, for_each, reads_mazes
from knobel.cli.maze.output import report_solution
from knobel.cli.options import json_option, language_option
from knobel.cli.output_files import PictureFiles, picture_option
from knobel.cli.report import Exit, Report, print_message
from knobel.cli.status_line import status_line
from knobel.errors import KnobelError
from knobel.maze.formats.dictation import SEPARATOR, as_dictation
from knobel.maze.formats.links import link_of
from knobel.maze.formats.records import record_of
from knobel.maze.formats.twitch import is_in_overview, parse_letters, twitch_commands
from knobel.maze.geometry.rings import MODULE_CELLS
from knobel.maze.layout import MAX_CELLS
from knobel.maze.render.views import View, draw_solution
from knobel.messages import _

seed_option = click.option("--seed", type=int, help=_("The same seed gives the same mazes."))


@click.group(
    name="maze",
    cls=LazyGroup,
    lazy_commands={
        "card": "maze.printing:card",
        "guide": "maze.guide:guide",
        "print": "maze.printing:print_booklet",
    },
    help=_("Voronoi Maze, from Keep Talking and Nobody Explodes."),
)
def group() -> None:
    pass


@group.command(help=_("Derive the walls from the serial number, and give the route to the keys."))
@click.argument("file")
@reads_mazes
@click.option(
    "--collected",
    type=click.IntRange(0, 3),
    help=_("Resume after a strike, with so many keys taken."),
)
@click.option("--explain", is_flag=True, help=_("Show every step of the derivation."))
@click.option(
    "--letters",
    metavar="A=M,B=P,...",
    help=_("The module's letters on Twitch Plays; prints the route as commands."),
)
@click.option("--twitch", metavar="N", help=_("The module's number on Twitch Plays."))
@picture_option
@click.option(
    "--view",
    type=click.Choice(["layout", "walls", "route"]),
    default="route",
    help=_("What the picture shows."),
)
@click.option(
    "--step", type=int, help=_("Draw this step of the derivation; 0 is the start cell's.")
)
def solve(
    entries: Entries,
    report: Report,
    collected: int | None,
    explain: bool,
    letters: str | None,
    twitch: str | None,
    output: Path | None,
    view: View,
    step: int | None,
) -> Exit:
    if twitch is not None and (letters is None or not twitch.isalnum()):
        raise KnobelError(_("--twitch takes the module's number, and needs --letters."))
    if step is not None and output is None:
        raise KnobelError(_("--step needs a file to draw into. Give it with -o."))
    pictures = PictureFiles(output)

    def solve_one(puzzle: maze.Puzzle) -> None:
        solution = maze.solve(puzzle, collected=collected)
        commands = None
        if letters is not None:
            if solution.route is None:
                raise KnobelError(_("Twitch commands need the keys and the player's cell."))
            commands = twitch_commands(
                solution.route,
                parse_letters(letters, puzzle.layout),
                module=twitch or "N",
                in_overview=is_in_overview(puzzle, collected),
            )
        if output:
            pictures.add(draw_solution(solution, view=view, step=step))
        report_solution(solution, report, commands, explain=explain)

    return for_each(solve_one, entries, report)


@group.command(help=_("Write layouts in another format. It needs no serial number."))
@click.argument("file")
@reads_mazes
@click.option(
    "--to",
    type=click.Choice(["json", "dictation", "svg", "link"]),
    default="json",
    help=_("The output format."),
)
@base_option
def convert(entries: Entries, report: Report, to: str) -> Exit:
    written = 0

    def convert_one(puzzle: maze.Puzzle) -> None:
        nonlocal written
        if to == "json" or report.as_json:
            report.record(record_of(puzzle))
        elif to == "dictation":
            report.line(f"{SEPARATOR}\n" * bool(written) + as_dictation(puzzle))
        elif to == "link":
            report.line(link_of(puzzle, link_base()))
        elif written:
            raise KnobelError(_("One picture holds one maze. Use solve -o for a file each."))
        else:
            is_pencil_maze = puzzle.passable is not None and not puzzle.serial
            report.line(maze.draw(puzzle, view="walls" if is_pencil_maze else "layout"))
        written += 1

    return for_each(convert_one, entries, report)


@group.command(help=_("Make modules by the game's rules, or pencil mazes of other sizes."))
@click.option(
    "--cells",
    type=click.IntRange(2, MAX_CELLS),
    default=MODULE_CELLS,
    help=_("10 gives a module, and any other number a pencil maze."),
)
@click.option("--count", type=click.IntRange(min=1), default=1, help=_("How many to make."))
@seed_option
@json_option
@language_option
def generate(cells: int, count: int, seed: int | None, as_json: bool) -> Exit:
    report = Report(as_json=as_json)
    done = 0
    with status_line(lambda: _("Maze {number} of {count}").format(number=done + 1, count=count)):
        for puzzle in maze.generate(cells=cells, count=count, seed=seed):
            report.record(record_of(puzzle))
            done += 1
    return report.status


@group.command(help=_("Play a module: type a cell's name to tap it. Without a file, a new one."))
@click.argument("file", required=False)
@reads_mazes
@seed_option
@picture_option
def play(entries: Entries, report: Report, output: Path | None) -> Exit:
    return practice.play(_first(entries), report, output)


@group.command(help=_("Practise the derivation, one question at a time."))
@click.argument("file", required=False)
@reads_mazes
@seed_option
@picture_option
def train(entries: Entries, report: Report, output: Path | None) -> Exit:
    return practice.train(_first(entries), report, output)


def _first(entries: Entries) -> maze.Puzzle:
    first, *others = islice(entries, 2)
    if isinstance(first, KnobelError):
        raise first
    if others:
        print_message(_("The file holds several mazes; this is the first."))
    return first
