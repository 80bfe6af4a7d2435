"""Keeps other sites away from the app, and bounds what a request may send."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from knobel.files.sources import MAX_BYTES, document_too_large
from knobel.messages import _
from knobel.web.adapter import refusal_response

# Any port, so that the app also works through a tunnel.
_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # After an update, no page may mix old scripts with new ones.
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BYTES:
                raise HTTPException(413, str(document_too_large()))
            return message

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        answer = _refusal_of(scope) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive_within_limit, send_with_policy)


def _refusal_of(scope: Scope) -> ASGIApp | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _LOOPBACK_HOST.fullmatch(host):
        return refusal_response(400, _("Knobel answers only at 127.0.0.1 and localhost."))
    # A link or a picture on another site sends no Origin. It may lead to the pages, and no further.
    is_from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if any(origin != f"http://{host}" for origin in headers.getlist("origin")) or (
        is_from_elsewhere and scope["path"].startswith("/api/")
    ):
        return refusal_response(403, _("Knobel answers only its own pages."))
    length = headers.get("content-length", "")
    if length.isdecimal() and int(length) > MAX_BYTES:
        return refusal_response(413, str(document_too_large()))
    return None
