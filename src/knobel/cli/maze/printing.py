"""`knobel maze print`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from knobel.cli.booklet_output import booklet_options, write_booklet
from knobel.cli.maze.input import Entries, reads_mazes
from knobel.cli.report import Exit, Report
from knobel.files.sources import good_entries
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
