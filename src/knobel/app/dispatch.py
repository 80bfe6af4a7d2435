"""Answers a request: finds its handler, fills in the arguments, and words any refusal."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from knobel.app.routing import Body, Reply, encodable, routes_of, sections
from knobel.app.storage import Storage, Store
from knobel.errors import KnobelError
from knobel.files.sources import MAX_BYTES, document_too_large
from knobel.files.storage import ChangedElsewhereError
from knobel.messages import _, printable
from knobel.progress import Progress, ignore_progress

SECONDS_ALLOWED = 60


class Request(NamedTuple):
    """`path` is what follows `/api/`, with its percent escapes decoded."""

    method: str
    path: str
    query: Mapping[str, str] = {}
    content: bytes = b""


class _MalformedError(Exception):
    """The request does not have the form that its route asks for."""


class App:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._stores: dict[type[Store], Store] = {}

    def answer(self, request: Request, progress: Progress = ignore_progress) -> Reply:
        """`progress` raises TimeoutError when time is up. Whatever else it raises is passed on."""
        try:
            return self._routed(request, progress)
        except _MalformedError as error:
            reason = printable(str(error)[:200])
            return refusal(422, _("The request is malformed ({reason}).").format(reason=reason))
        except KnobelError as error:
            status = 409 if isinstance(error, ChangedElsewhereError) else 400
            return refusal(status, str(error), option=error.option)
        except TimeoutError:
            return refusal(503, _("This took too long, so Knobel gave up."))

    def _routed(self, request: Request, progress: Progress) -> Reply:
        if len(request.content) > MAX_BYTES:
            return refusal(413, str(document_too_large()))
        segments = request.path.split("/")
        unrouted = refusal(404, "Not Found")
        for route in routes_of(segments[0]) if segments[0] in sections() else ():
            if (variables := route.match(segments)) is None:
                continue
            if route.method != request.method:
                unrouted = refusal(405, "Method Not Allowed")
                continue
            texts = {**request.query, **variables}
            arguments = {
                parameter.name: self._argument(parameter, texts, request.content, progress)
                for parameter in _parameters(route.handler)
            }
            outcome = route.handler(**arguments)
            return outcome if isinstance(outcome, Reply) else Reply(to_json(outcome))
        return unrouted

    def _argument(
        self, parameter: Parameter, texts: Mapping[str, str], content: bytes, progress: Progress
    ) -> object:
        kind = parameter.annotation
        if kind == Progress:
            return progress
        if kind is bytes:
            return content
        if isinstance(kind, type) and issubclass(kind, Store):
            return self._stores.get(kind) or self._stores.setdefault(kind, kind(self._storage))
        if isinstance(kind, type) and issubclass(kind, Body):
            return _validated(kind, _parsed(content), "body")
        if parameter.name in texts:
            return _validated(kind, texts[parameter.name], parameter.name)
        if parameter.default is Parameter.empty:
            raise _MalformedError(f"{parameter.name}: Field required")
        return parameter.default


def refusal(status: int, sentence: str, *, option: str | None = None) -> Reply:
    """Every refusal reaches the pages as `{"error": "a sentence"}`, and any option to set."""
    advice = {"option": option} if option else {}
    return Reply(to_json({"error": encodable(sentence), **advice}), status=status)


@cache
def _parameters(handler: Callable[..., object]) -> list[Parameter]:
    return list(signature(handler, eval_str=True).parameters.values())


@cache
def _validator(kind: Any) -> TypeAdapter[object]:
    return TypeAdapter(kind)


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise _MalformedError("body: JSON decode error") from None


def _validated(kind: Any, value: object, name: str) -> object:
    try:
        return _validator(kind).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, (name, *fault["loc"])))
        raise _MalformedError(f"{place}: {fault['msg']}") from None
