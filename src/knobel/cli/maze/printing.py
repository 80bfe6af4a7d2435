"""`knobel maze print` and `knobel maze card`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from knobel.cli.booklet_output import booklet_options, write_booklet
from knobel.cli.maze.input import Entries, reads_mazes
from knobel.cli.options import language_option
from knobel.cli.output_files import OutputFile
from knobel.cli.report import Exit, Report
from knobel.files.sources import good_entries
from knobel.graphics.booklet_options import PAPERS, Paper
from knobel.maze.render.card import protocol_card
from knobel.maze.render.printing import booklet
from knobel.messages import _


@click.command(name="print", help=_("Print practice sheets or pencil mazes as a booklet in PDF."))
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@reads_mazes
@booklet_options
@click.option("--walls", is_flag=True, help=_("Show the walls, for solving with a pencil."))
def print_booklet(entries: Entries, report: Report, output: Path, **options: Any) -> Exit:
    puzzles = good_entries(entries, report.refuse)
    make = partial(booklet, puzzles, on_error=report.refuse, **options)
    return write_booklet(make, output, report)


@click.command(help=_("Print a card that tells the defuser and the expert what to say."))
@click.option(
    "-o",
    "--output",
    metavar="OUT.pdf",
    type=Path,
    required=True,
    help=_("The file to write, or - for standard output."),
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help=_("The paper size."),
)
@language_option
def card(output: Path, paper: Paper) -> Exit:
    OutputFile(output, "pdf").write(protocol_card(paper=paper))
    return Exit.OK
