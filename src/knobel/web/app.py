"""The FastAPI application: the routes of both puzzles, and the pages."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from knobel.web import languages, maze, refusals
from knobel.web.guard import Guard
from knobel.web.sudoku import games, puzzles, uploads
from knobel.web.sudoku.game_store import GameStore

_PAGES = Path(__file__).with_name("static")


def create_app(*, language: str | None = None) -> FastAPI:
    """The pages open in `language`, or else in the browser's, until the user picks one."""
    # Windows takes this from its registry, where it is often wrong, and modules then fail to load.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(openapi_url=None, exception_handlers=refusals.HANDLERS)
    app.state.shelf = GameStore()
    for routes in (languages, games, puzzles, uploads, maze):
        app.include_router(routes.router)
    app.mount("/", StaticFiles(directory=_PAGES, html=True))
    app.add_middleware(Guard)
    app.add_middleware(languages.SpeakLanguage, default=language)
    return app
