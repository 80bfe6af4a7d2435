"""The files that `-o` names. Every command writes them through `OutputFile`."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from knobel.cli.options import input_files
from knobel.cli.streams import is_closed_pipe
from knobel.errors import KnobelError, Place
from knobel.messages import _

_STANDARD_OUTPUT = Path("-")
# How a file of each kind begins, in lower case.
_SIGNATURES = {
    "pdf": (b"%pdf-",),
    "png": (b"\x89png",),
    "zip": (b"pk\x03\x04",),
    "svg": (b"<svg",),
    "html": (b"<!doctype html",),
}
_BINARY_KINDS = ("pdf", "png", "zip")
_SUFFIX_VARIANTS = {"htm": "html"}
_HEAD_BYTES = 4096

picture_option = click.option(
    "-o", "--output", metavar="OUT.svg", type=Path, help=_("Also draw a picture into this file.")
)


class OutputFile:
    """A file that is written whole or not at all, and never in place of something precious.

    `kind` is the content's usual suffix, such as "pdf". `inputs` are files that the command reads
    besides its FILE arguments. Make it before the work starts: a bad name is refused at once.
    """

    def __init__(self, path: Path, kind: str, *, inputs: Iterable[str | Path] = ()) -> None:
        self.path = path
        self._kind = kind
        if path == _STANDARD_OUTPUT:
            self._check_standard_output()
            return
        from knobel.files.storage import check_name

        with self._faults_in_words():
            if str(path).lower() != os.devnull:
                check_name(path)
            if not self._is_stream():
                self._check_not_among([*input_files(), *inputs])
                self._check_writable()
                self._check_old_content()
                self._check_suffix()

    def write(self, content: bytes | str | Iterable[str]) -> None:
        """Takes the bytes, a text, or the lines of a text, which may still be in the making."""
        from knobel.files.storage import replace_file

        lines = [content] if isinstance(content, bytes | str) else content
        parts = (it if isinstance(it, bytes) else _encoded_line(it) for it in lines)
        with self._faults_in_words():
            if self.path == _STANDARD_OUTPUT:
                sys.stdout.flush()
                sys.stdout.buffer.writelines(parts)
            elif self._is_stream():
                with self.path.open("wb") as stream:
                    stream.writelines(parts)
            else:
                replace_file(self.path.resolve(), parts)

    def _is_stream(self) -> bool:
        """A pipe or a device takes the bytes, and must not be replaced by a file."""
        return self.path.exists() and not self.path.is_file() and not self.path.is_dir()

    def _check_standard_output(self) -> None:
        as_json = click.get_current_context().params.get("as_json")
        if as_json or (self._kind in _BINARY_KINDS and sys.stdout.isatty()):
            cause = _("{kind} on standard output needs a pipe to itself. Name a file.")
            raise KnobelError(cause.format(kind=self._kind.upper()))

    def _check_not_among(self, inputs: Iterable[str | Path]) -> None:
        for file in inputs:
            # Compared by identity, since links and letter case give one file several names.
            with suppress(OSError, ValueError):
                status = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
                if os.path.samestat(status, self.path.stat()):
                    break
        else:
            return
        raise self._refusal(_("The output would overwrite the input file."))

    def _check_writable(self) -> None:
        for is_fault, code in (
            (self.path.is_dir(), errno.EISDIR),
            (not self.path.parent.is_dir(), errno.ENOENT),
            (self.path.exists() and not os.access(self.path, os.W_OK), errno.EACCES),
        ):
            if is_fault:
                raise OSError(code, os.strerror(code))

    def _check_old_content(self) -> None:
        if not self.path.is_file():
            return
        with self.path.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
        if not head or head.lower().startswith(_SIGNATURES.get(self._kind, ())):
            return
        from knobel.sudoku.play.save_format import is_saved_game

        if is_saved_game(head):
            raise self._refusal(_("This file is a saved game, so it was left alone."))
        # As after `print -o *.txt`, where the shell makes the first puzzle file the output.
        if kind_of(self.path) != self._kind:
            cause = _("This file exists and is not {kind}, so it was left alone.")
            raise self._refusal(cause.format(kind=self._kind.upper()))

    def _check_suffix(self) -> None:
        """A suffix that stands for no format, as that of a temporary file, misleads nobody."""
        import mimetypes

        names_a_format = any(mimetypes.guess_type(f"file{self.path.suffix}", strict=False))
        if names_a_format and kind_of(self.path) != self._kind:
            cause = _("The output is {kind}, so its name should end in {suffix}.")
            raise self._refusal(cause.format(kind=self._kind.upper(), suffix=f".{self._kind}"))

    @contextmanager
    def _faults_in_words(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if is_closed_pipe(error):
                raise
            cause = _("The output cannot be written: {reason}.")
            raise self._refusal(cause.format(reason=error.strerror or error)) from None

    def _refusal(self, cause: str) -> KnobelError:
        return KnobelError(cause, Place(str(self.path)))


class PictureFiles:
    """The first picture goes to OUT.svg, the second to OUT-2.svg, and so on."""

    def __init__(self, path: Path | None) -> None:
        if path == _STANDARD_OUTPUT:
            raise KnobelError(_("Standard output holds the text. Name a file for the picture."))
        self._first = OutputFile(path, "svg") if path else None
        self._count = 0

    def add(self, svg: str) -> None:
        self._count += 1
        if file := self._first:
            if self._count > 1:
                file = OutputFile(file.path.with_stem(f"{file.path.stem}-{self._count}"), "svg")
            file.write(svg)


def kind_of(path: Path) -> str:
    """The kind of content that a file's name promises, such as "pdf"."""
    suffix = path.suffix.lower().removeprefix(".")
    return _SUFFIX_VARIANTS.get(suffix, suffix)


def _encoded_line(text: str) -> bytes:
    return f"{text}\n".encode(errors="replace")
