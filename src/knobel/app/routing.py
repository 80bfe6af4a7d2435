"""Declares routes. A decorated function in any module of `app` serves both editions of the app.

    @route("POST", "sudoku/games/{name}/actions")
    def act(games: GameStore, name: str, turn: Turn, progress: Progress) -> Json: ...

What a handler is given follows from each parameter's annotation:

| Annotation | Gets |
|---|---|
| A subclass of `Body` | The request's JSON, validated |
| `bytes` | The request's content as it came |
| `Progress` | A callback for long work. It raises if time is up or the user left |
| A `Store` subclass | The app's one instance of that class, on top of the edition's storage |
| Anything else | The part of the path, or else of the query, that has its name |

A handler returns a `Reply`, or anything that can be written as JSON. It refuses by raising
`KnobelError`. It may be stopped in `progress` and started again, so it saves as its last step.
"""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

import knobel.app

Json = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., object])


class Body(BaseModel):
    """The base of all JSON request bodies."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Reply(NamedTuple):
    content: bytes
    media_type: str = "application/json"
    status: int = 200


class Route(NamedTuple):
    method: str
    pattern: tuple[str, ...]
    handler: Callable[..., object]

    def match(self, segments: list[str]) -> dict[str, str] | None:
        """The path's variable parts by name, or None if this is another route's path."""
        if len(segments) != len(self.pattern):
            return None
        variables = {}
        for expected, segment in zip(self.pattern, segments, strict=True):
            if expected.startswith("{"):
                variables[expected.strip("{}")] = segment
            elif expected != segment:
                return None
        return variables


_routes: list[Route] = []


def route(method: str, path: str) -> Callable[[Handler], Handler]:
    """`path` is what follows `/api/`. Its first part names the handler's module or package."""

    def register(handler: Handler) -> Handler:
        _routes.append(Route(method, tuple(path.split("/")), handler))
        return handler

    return register


@cache
def sections() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(knobel.app.__path__)]


@cache
def routes_of(section: str) -> list[Route]:
    """Imports the section, so that a Sudoku never waits for the maze's libraries."""
    package = import_module(f"knobel.app.{section}")
    for module in pkgutil.walk_packages(getattr(package, "__path__", []), f"{package.__name__}."):
        import_module(module.name)
    # A fixed word in a path wins over a variable.
    return sorted(
        (it for it in _routes if it.pattern[0] == section),
        key=lambda it: [part.startswith("{") for part in it.pattern],
    )


def encodable(text: str) -> str:
    """A JSON file can hold half a surrogate pair, which no answer can."""
    return text.encode(errors="replace").decode()
