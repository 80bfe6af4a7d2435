"""`knobel sudoku book`."""

from functools import partial
from pathlib import Path

import click

from knobel.cli.booklet_output import pdf_option, write_pdf
from knobel.cli.options import language_option, source_of
from knobel.cli.output_files import OutputFile
from knobel.cli.parallel.workers import Workers, worker_options
from knobel.cli.report import Exit, Report
from knobel.messages import _
from knobel.sudoku.books.chapters import prepare
from knobel.sudoku.books.whole_books import BookProject


@click.command(help=_("Make a whole puzzle book in PDF from a short description."))
@click.argument("file", metavar="BOOK.toml")
@pdf_option
@worker_options
@language_option
def book(file: str, output: Path, workers: Workers) -> Exit:
    project = BookProject(source_of(file))
    pdf = OutputFile(output, "pdf", inputs=project.files)
    chapters = project.sorted(workers.run(prepare, project.tasks, total=len(project.tasks)))
    return write_pdf(partial(project.pdf, chapters), pdf, Report(as_json=False))
