"""The language of each request."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from knobel.messages import LANGUAGES, set_language


class SpeakLanguage:
    """The user's choice in the app comes first, then the server's, then the browser's."""

    def __init__(self, app: ASGIApp, *, default: str | None) -> None:
        self._app = app
        self._default = default

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            accepted = (name.strip()[:2] for name in headers.get("accept-language", "").split(","))
            wanted = (headers.get("knobel-language"), self._default, *accepted, "en")
            set_language(next(language for language in wanted if language in LANGUAGES))
        await self._app(scope, receive, send)
