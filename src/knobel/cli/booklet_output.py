"""What the commands that print share: their options, and the way to the PDF file."""

from collections.abc import Callable
from pathlib import Path

import click

from knobel.cli.output_files import OutputFile
from knobel.cli.report import Command, Exit, Report
from knobel.cli.status_line import status_line
from knobel.graphics.booklet_options import LAYOUTS, PAPERS, Note, NothingToPrintError
from knobel.messages import _

_NOTE_EXITS = {"remark": Exit.OK, "timeout": Exit.TIMEOUT, "key-check": Exit.NEGATIVE}

pdf_option = click.option(
    "-o",
    "--output",
    metavar="OUT.pdf",
    type=Path,
    required=True,
    help=_("The file to write, or - for standard output."),
)


def booklet_options(command: Command) -> Command:
    for option in (
        click.option("--solutions", is_flag=True, help=_("Add the solutions at the back.")),
        click.option(
            "--paper",
            type=click.Choice(list(PAPERS), case_sensitive=False),
            default="a4",
            show_default=True,
            help=_("The paper size."),
        ),
        click.option(
            "--per-page",
            type=click.Choice(list(LAYOUTS)),
            help=_("How many to a page. The default depends on their size."),
        ),
        click.option("--title", help=_("The heading of every page.")),
        pdf_option,
    ):
        command = option(command)
    return command


def write_booklet(make: Callable[..., bytes], output: Path, report: Report) -> Exit:
    return write_pdf(make, OutputFile(output, "pdf"), report)


def write_pdf(make: Callable[..., bytes], file: OutputFile, report: Report) -> Exit:
    """`make` takes `on_note` and `progress`. Until it has succeeded, no file is touched."""
    pages_done = 0

    def count_pages(pages: int) -> None:
        nonlocal pages_done
        pages_done = pages

    def tell(note: Note) -> None:
        report.note(note.text, note.place)
        report.flag(_NOTE_EXITS[note.kind])

    try:
        with status_line(lambda: _("Page {number}").format(number=pages_done + 1)):
            pdf = make(on_note=tell, progress=count_pages)
    except NothingToPrintError:
        # Each entry was refused, and the refusals have said why.
        return Exit.BAD_INPUT
    file.write(pdf)
    return report.status
