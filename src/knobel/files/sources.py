"""Files and streams as bytes and lines, within the size limit."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

import webencodings

from knobel.errors import KnobelError, Place
from knobel.messages import _
from knobel.progress import Progress, ignore_progress

MAX_MIB = 32
MAX_BYTES = MAX_MIB * 2**20
_CHUNK_BYTES = 2**16

Source = str | os.PathLike[str] | IO[bytes] | IO[str]
ErrorHandler = Callable[[KnobelError], object]
Entry = TypeVar("Entry")


class TextLine(NamedTuple):
    number: int
    text: str


# As Line._make, without a Python call for each of a million lines.
_as_line = partial(tuple.__new__, TextLine)


def place_of(source: Source) -> Place:
    if isinstance(source, str | os.PathLike):
        return Place(os.fspath(source))
    if not hasattr(source, "read"):
        cause = _("This needs a file's path or an open file, not {given}.")
        raise KnobelError(cause.format(given=type(source).__name__))
    return Place(str(getattr(source, "name", "")))


def byte_chunks(source: Source, progress: Progress = ignore_progress) -> Iterator[bytes]:
    for done, chunk in enumerate(_byte_chunks(source)):
        progress(done)
        yield chunk


def _byte_chunks(source: Source) -> Iterator[bytes]:
    try:
        with _opened(source) as stream:
            # read1 hands over what a pipe holds without waiting for more.
            read = partial(getattr(stream, "read1", stream.read), _CHUNK_BYTES)
            while chunk := read():
                yield chunk.encode(errors="replace") if isinstance(chunk, str) else chunk
    except FileNotFoundError:
        raise KnobelError(_("There is no such file.")) from None
    except OSError as error:
        cause = _("The file cannot be read: {reason}.").format(reason=error.strerror or error)
        raise KnobelError(cause) from None


def _opened(source: Source) -> AbstractContextManager[IO[Any]]:
    if isinstance(source, str | os.PathLike):
        return Path(source).open("rb")
    return nullcontext(source)


def text_lines(chunks: Iterable[bytes], place: Place) -> Iterator[TextLine]:
    texts, _encoding = webencodings.iter_decode(chunks, "utf-8")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, unfinished, unfinished_bytes = 1, [], 0
    for text in chain(map(newlines.decode, texts), ["\n"]):
        head, *tail = text.split("\n")
        unfinished.append(head)
        unfinished_bytes += len(head.encode())
        if unfinished_bytes > MAX_BYTES:
            cause = _("The line is longer than the limit of {limit} MiB.").format(limit=MAX_MIB)
            raise KnobelError(cause, place.on_line(number))
        if tail:
            lines = ["".join(unfinished), *tail[:-1]]
            yield from map(_as_line, enumerate(lines, number))
            number += len(lines)
            unfinished, unfinished_bytes = [tail[-1]], len(tail[-1].encode())


def whole_document(parts: Iterable[bytes]) -> bytes:
    document = bytearray()
    for part in parts:
        document += part
        if len(document) > MAX_BYTES:
            raise document_too_large()
    return bytes(document)


def whole_text(lines: Iterable[TextLine]) -> str:
    return whole_document(f"{line.text}\n".encode() for line in lines).decode()


def document_too_large() -> KnobelError:
    cause = _("The document is larger than the limit of {limit} MiB.")
    return KnobelError(cause.format(limit=MAX_MIB))


def peek(items: Iterable[Entry], count: int) -> tuple[list[Entry], Iterator[Entry]]:
    """The first few items, and an iterator that still yields them all."""
    rest = iter(items)
    first = list(islice(rest, count))
    return first, chain(first, rest)


def with_refusals(
    entries: Iterable[Entry | KnobelError], place: Place, cause_if_empty: str
) -> Iterator[Entry | KnobelError]:
    """The entries, with a fault that ends the whole file turned into a last entry."""
    empty = True
    try:
        for entry in entries:
            empty = False
            yield entry.at(place) if isinstance(entry, KnobelError) else entry
    except KnobelError as error:
        yield error.at(place)
    else:
        if empty:
            yield KnobelError(cause_if_empty, place)


def good_entries(
    entries: Iterable[Entry | KnobelError], on_error: ErrorHandler | None
) -> Iterator[Entry]:
    for entry in entries:
        if not isinstance(entry, KnobelError):
            yield entry
        elif on_error is None:
            raise entry
        else:
            on_error(entry)
