"""The language of each request, and the catalogue that the pages share with the library."""

from functools import cache
from importlib.resources import files

import polib
from fastapi import APIRouter
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from knobel.messages import LANGUAGES, current_language, set_language

router = APIRouter(prefix="/api")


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


@router.get("/messages")
def messages() -> dict[str, object]:
    return {"language": current_language(), "messages": _translations(current_language())}


@cache
def _translations(language: str) -> dict[str, list[str]]:
    """Each message's translation, followed by its plural if it has one."""
    if language == "en":
        return {}
    catalogue = polib.pofile((files("knobel") / "locale" / f"{language}.po").read_text("utf-8"))
    return {
        entry.msgid: list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in catalogue.translated_entries()
    }
