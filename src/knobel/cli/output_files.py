"""The files that `-o` names."""

from collections.abc import Iterable
from pathlib import Path

import click

from knobel.cli.options import input_files
from knobel.errors import KnobelError, Place
from knobel.messages import _

picture_option = click.option(
    "-o", "--output", metavar="OUT.svg", type=Path, help=_("Also draw a picture into this file.")
)


def refuse_to_overwrite_input(output: Path | None) -> None:
    if output and any(Path(file).resolve() == output.resolve() for file in input_files()):
        raise KnobelError(_("The output would overwrite the input file."))


def write_text(path: Path, lines: Iterable[str]) -> None:
    try:
        with path.open("w", encoding="utf-8") as stream:
            stream.writelines(line + "\n" for line in lines)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = _("The output cannot be written: {reason}.").format(reason=error.strerror)
        raise KnobelError(cause, Place(str(path))) from None


class PictureFiles:
    """The first picture goes to OUT.svg, the second to OUT-2.svg, and so on."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._count = 0

    def add(self, svg: str) -> None:
        self._count += 1
        if path := self._path:
            suffix = f"-{self._count}" if self._count > 1 else ""
            write_text(path.parent / f"{path.stem}{suffix}{path.suffix}", [svg])
