"""Hands HTTP requests to the app: off the event loop, and only while their answer is wanted."""

import asyncio
import threading
from time import monotonic

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from knobel.app.dispatch import SECONDS_ALLOWED, App, Request, refusal
from knobel.app.routing import Reply


async def answer(app: App, http: HttpRequest) -> Response:
    try:
        content = await http.body()
        request = Request(http.method, http.path_params["path"], http.query_params, content)
        return _response(await _in_thread(app, request, http))
    except ClientDisconnect:
        return Response(status_code=204)


def refusal_response(status: int, sentence: str) -> Response:
    return _response(refusal(status, sentence))


def _response(reply: Reply) -> Response:
    return Response(reply.content, reply.status, media_type=reply.media_type)


async def _in_thread(app: App, request: Request, http: HttpRequest) -> Reply:
    deadline = monotonic() + SECONDS_ALLOWED
    abandoned = threading.Event()

    def progress(_done: int) -> None:
        if abandoned.is_set():
            raise ClientDisconnect
        if monotonic() >= deadline:
            raise TimeoutError

    async def watch_connection() -> None:
        try:
            while (await http.receive())["type"] != "http.disconnect":
                pass
        finally:
            abandoned.set()

    watcher = asyncio.create_task(watch_connection())
    try:
        return await run_in_threadpool(app.answer, request, progress)
    finally:
        watcher.cancel()
