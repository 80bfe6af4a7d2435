"""Prints docs/python.md, the Python reference, from the docstrings. `make reference` runs it."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import griffe

MODULES = ("knobel", "knobel.sudoku", "knobel.maze")
INTRODUCTION = """\
# Python reference

These are all of Knobel's public names, and programs that use them keep working in later releases.
Arguments after a `*` must be given by name. The [README](../README.md#python) has an example.

Bad input raises `KnobelError`, which is a `ValueError`. A `timeout` is in seconds. Long work calls
`progress` now and then, and an exception that you raise there cancels it. An `executor` is any
`concurrent.futures.Executor`.

`make reference` writes this page from the docstrings, so change those and not the page.
"""


class UndocumentedError(Exception):
    pass


def reference() -> str:
    package = griffe.load("knobel", search_paths=[Path(__file__).parents[1] / "src"])
    sections, undocumented = [INTRODUCTION], []
    for module in map(import_module, MODULES):
        sections.append(f"## `{module.__name__}`\n")
        for name in sorted(module.__all__, key=lambda name: (name[0].isupper(), name)):
            if f"{module.__name__}.{name}" in MODULES:
                continue
            public = getattr(module, name)
            source = package.modules_collection[f"{public.__module__}.{public.__qualname__}"]
            sections += _section(f"{module.__name__.rpartition('.')[2]}.{name}", source)
            undocumented += _undocumented(source)
    if undocumented:
        raise UndocumentedError(" ".join(undocumented))
    return "\n".join(sections)


def _section(name: str, source: griffe.Class | griffe.Function) -> Iterator[str]:
    yield f"### `{name}`\n"
    if source.is_function or "dataclass" not in source.labels:
        yield f"```python\n{name}{_signature(source)}\n```\n"
    yield f"{source.docstring.value if source.docstring else ''}\n"
    if rows := [_row(member) for member in _members(source) if member.docstring]:
        yield "\n".join(["| Member | Meaning |", "|---|---|", *rows, ""])


def _row(member: griffe.Attribute | griffe.Function) -> str:
    call = _signature(member, with_result=False) if member.is_function else ""
    cells = (f"`{member.name}{call}`", " ".join(member.docstring.value.split()))
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _signature(source: griffe.Class | griffe.Function, *, with_result: bool = True) -> str:
    words = []
    for parameter in source.parameters:
        if parameter.kind is griffe.ParameterKind.keyword_only and "*" not in words:
            words.append("*")
        if parameter.name not in ("self", "cls"):
            words.append(parameter.name + (f"={parameter.default}" if parameter.default else ""))
    result = f" -> {source.returns}" if with_result and source.is_function else ""
    return f"({', '.join(words)}){result}"


def _members(source: griffe.Class | griffe.Function) -> list[griffe.Attribute | griffe.Function]:
    return [member for name, member in source.all_members.items() if not name.startswith("_")]


def _undocumented(source: griffe.Class | griffe.Function) -> Iterator[str]:
    """A field may be explained in the docstring of its class, and needs none of its own then."""
    if not source.docstring:
        yield source.path
    for member in _members(source):
        is_field = member.is_attribute and "property" not in member.labels
        owner = member.final_target.parent if member.is_alias else source
        is_explained = is_field and owner.docstring and f"`{member.name}`" in owner.docstring.value
        if not (member.docstring or is_explained):
            yield member.path


if __name__ == "__main__":
    print(reference(), end="")
