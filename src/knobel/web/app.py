"""The Starlette application: the app's routes under /api/, and the pages."""

import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from knobel.app.dispatch import App
from knobel.app.routing import routes_of, sections
from knobel.web.adapter import answer, refusal_response
from knobel.web.game_files import GameFiles
from knobel.web.guard import Guard
from knobel.web.languages import SpeakLanguage

_PAGES = Path(__file__).with_name("static")


def create_app(*, language: str | None = None) -> Starlette:
    """The pages open in `language`, or else in the browser's, until the user picks one."""
    # Windows takes this from its registry, where it is often wrong, and modules then fail to load.
    mimetypes.add_type("text/javascript", ".js")
    # Loaded now, so that an expert's first entry does not wait for imports.
    for section in sections():
        routes_of(section)
    server = Starlette(exception_handlers={HTTPException: _refused})
    methods = ["GET", "POST", "PUT", "DELETE"]
    server.add_route("/api/{path:path}", partial(answer, App(GameFiles())), methods)
    server.mount("/", StaticFiles(directory=_PAGES, html=True))
    server.add_middleware(Guard)
    server.add_middleware(SpeakLanguage, default=language)
    return server


def _refused(_request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal_response(error.status_code, error.detail)
