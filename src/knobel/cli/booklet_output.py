"""What the two `print` commands share: their options, and the way to the PDF file."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from knobel.cli.output_files import refuse_to_overwrite_input
from knobel.cli.report import Command, Exit, Report
from knobel.cli.status_line import status_line
from knobel.errors import KnobelError, Place
from knobel.files.storage import replace_file
from knobel.graphics.booklet_options import LAYOUTS, PAPERS, Note, NothingToPrintError
from knobel.messages import _

_STANDARD_OUTPUT = Path("-")
_NOTE_EXITS = {"remark": Exit.OK, "timeout": Exit.TIMEOUT, "key-check": Exit.NEGATIVE}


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
        click.option(
            "-o",
            "--output",
            metavar="OUT.pdf",
            type=Path,
            required=True,
            help=_("The file to write, or - for standard output."),
        ),
    ):
        command = option(command)
    return command


def write_booklet(make: Callable[..., bytes], output: Path, report: Report) -> Exit:
    """`make` takes `on_note` and `progress`. Until it has succeeded, no file is touched."""
    _check_output(output, report)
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
    _write(pdf, output)
    return report.status


def _write(pdf: bytes, output: Path) -> None:
    try:
        if output == _STANDARD_OUTPUT:
            sys.stdout.buffer.write(pdf)
        elif output.exists() and not output.is_file():
            # A pipe or a device takes the bytes, and must not be replaced by a file.
            output.write_bytes(pdf)
        else:
            replace_file(output.resolve(), pdf)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(output, error.strerror) from None


def _check_output(output: Path, report: Report) -> None:
    """Before any work, since the puzzles may take minutes to come through a pipe."""
    if output == _STANDARD_OUTPUT:
        if sys.stdout.isatty() or report.as_json:
            raise KnobelError(_("A PDF on standard output needs a pipe to itself. Name a file."))
        return
    refuse_to_overwrite_input(output)
    if output.is_dir():
        raise _unwritable(output, os.strerror(errno.EISDIR))
    if not output.parent.is_dir():
        raise _unwritable(output, os.strerror(errno.ENOENT))
    if output.is_file() and output.stat().st_size:
        with suppress(io.UnsupportedOperation):
            if os.path.samestat(output.stat(), os.fstat(sys.stdin.fileno())):
                raise KnobelError(_("The output would overwrite the input file."))
        # As after `print -o *.txt`, where the shell makes the first puzzle file the output.
        if output.suffix.lower() != ".pdf" and not _is_pdf(output):
            cause = _("This file exists and is not a PDF, so it was left alone.")
            raise KnobelError(cause, Place(str(output)))


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(5) == b"%PDF-"


def _unwritable(output: Path, reason: str | None) -> KnobelError:
    cause = _("The output cannot be written: {reason}.").format(reason=reason)
    return KnobelError(cause, Place(str(output)))
