"""`knobel maze`."""

from dataclasses import replace

import click

from knobel.cli.maze_output import solution_record, solution_text
from knobel.cli.options import json_option, language_option, source_of
from knobel.cli.report import Exit, Report
from knobel.errors import KnobelError
from knobel.maze.formats.reading import read_entries
from knobel.messages import _


@click.group(name="maze", help=_("Voronoi Maze, from Keep Talking and Nobody Explodes."))
def group() -> None:
    pass


@group.command(help=_("Derive the walls from the serial number, and give the route to the keys."))
@click.argument("file")
@click.option("--serial", help=_("The bomb's serial number."))
@click.option("--keys", metavar="R,Y,B", help=_("The cells of the red, yellow and blue key."))
@click.option("--from", "start", metavar="CELL", help=_("The cell that the player stands in."))
@click.option("--explain", is_flag=True, help=_("Show every step of the derivation."))
@json_option
@language_option
def solve(
    file: str, serial: str | None, keys: str | None, start: str | None, explain: bool, as_json: bool
) -> Exit:
    report = Report(as_json=as_json)
    for entry in read_entries(source_of(file)):
        if isinstance(entry, KnobelError):
            report.refuse(entry)
            continue
        try:
            puzzle = replace(
                entry,
                serial=entry.serial if serial is None else serial,
                keys=entry.keys if keys is None else tuple(keys.replace(",", " ").split()),
                player_start=entry.player_start if start is None else start,
            )
            maze = puzzle.maze()
            if as_json:
                report.record(solution_record(puzzle, maze))
            else:
                report.paragraph(solution_text(puzzle, maze, explain=explain))
        except KnobelError as error:
            report.refuse(error.at(entry.origin))
    return report.status
