"""Every refusal reaches the pages as `{"error": "a sentence"}`."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from knobel.errors import KnobelError
from knobel.files.storage import ChangedElsewhereError
from knobel.messages import _, printable


class Body(BaseModel):
    """The base of all JSON request bodies."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def encodable(text: str) -> str:
    """A JSON file can hold half a surrogate pair, which no answer can."""
    return text.encode(errors="replace").decode()


def refusal(status: int, sentence: str) -> Response:
    return JSONResponse({"error": encodable(sentence)}, status)


async def _bad_input(_request: Request, error: KnobelError) -> Response:
    return refusal(409 if isinstance(error, ChangedElsewhereError) else 400, str(error))


async def _malformed(_request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    reason = printable(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"[:200])
    return refusal(422, _("The request is malformed ({reason}).").format(reason=reason))


async def _out_of_time(_request: Request, _error: TimeoutError) -> Response:
    return refusal(503, _("This took too long, so Knobel gave up."))


async def _abandoned(_request: Request, _error: ClientDisconnect) -> Response:
    return Response(status_code=204)


async def _unroutable(_request: Request, error: HTTPException) -> Response:
    return refusal(error.status_code, error.detail)


HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]] = {
    KnobelError: _bad_input,
    RequestValidationError: _malformed,
    TimeoutError: _out_of_time,
    ClientDisconnect: _abandoned,
    HTTPException: _unroutable,
}
