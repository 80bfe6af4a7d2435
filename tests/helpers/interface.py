"""What programs can rely on, as one fact a line.

At a release, `python -m helpers.interface` in `tests` prints the list that later ones must keep.
"""

import contextlib
import inspect
import io
import json
import re
import typing

import click

import knobel
from knobel.cli import run
from knobel.cli.root import knobel as root_command

from helpers.support import HEXADOKU, MAZE

JSON_COMMANDS = {
    **{f"sudoku {name}": [HEXADOKU] for name in ("solve", "count", "convert", "check")},
    **{f"sudoku {name}": [HEXADOKU] for name in ("hint", "explain", "rate")},
    "sudoku generate": ["--size", "4", "--seed", "1", "--jobs", "1"],
    "maze solve": [MAZE],
    "maze convert": [MAZE],
    "maze generate": ["--seed", "1"],
}


def python_facts():
    yield from (f"knobel.{name}" for name in knobel.__all__)
    yield from _class_facts("KnobelError", knobel.KnobelError)
    for prefix, module in (("sudoku", knobel.sudoku), ("maze", knobel.maze)):
        for name in module.__all__:
            public = getattr(module, name)
            facts = _class_facts if inspect.isclass(public) else _signature_facts
            yield from facts(f"{prefix}.{name}", public)


def command_facts(command=root_command, words="knobel"):
    yield words
    context = click.Context(command)
    for parameter in command.params:
        is_option = isinstance(parameter, click.Option)
        for flag in parameter.opts + parameter.secondary_opts if is_option else ():
            yield f"{words} {flag}{'' if parameter.is_flag else ' VALUE'}"
            yield from (f"{words} {flag} {it}" for it in getattr(parameter.type, "choices", ()))
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from command_facts(command.get_command(context, name), f"{words} {name}")


def json_facts():
    for words, arguments in JSON_COMMANDS.items():
        with contextlib.redirect_stdout(io.StringIO()) as output:
            run([*words.split(), *map(str, arguments), "--json"])
        yield from _field_facts(f"knobel {words} --json ", json.loads(output.getvalue()))


def _field_facts(path, value):
    if isinstance(value, list) and value:
        yield from _field_facts(f"{path}[]", value[0])
    elif isinstance(value, dict):
        # The keys of `techniques` are data.
        for key in () if path.endswith(".techniques") else value:
            yield f"{path}.{key}"
            yield from _field_facts(f"{path}.{key}", value[key])


def _class_facts(path, public):
    yield from _signature_facts(path, public.__init__)
    for base in (base for base in public.__mro__ if base.__module__.startswith("knobel")):
        assigned = re.findall(r"self\.(\w+)(?:: .+)? = ", inspect.getsource(base))
        for name in {*vars(base), *inspect.get_annotations(base), *assigned}:
            if name.startswith("_") and name not in ("__getitem__", "_repr_svg_"):
                continue
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(public, name, None)) and callable(member):
                yield from _signature_facts(f"{path}.{name}", member)


def _signature_facts(path, function):
    parameters = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    yield f"{path} needs ({', '.join(it.name for it in parameters if it.default is it.empty)})"
    for number, parameter in enumerate(parameters, 1):
        name = parameter.name
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{path} takes {name} as argument {number}"
        if parameter.default is not parameter.empty:
            yield f"{path} takes {name}={parameter.default!r}"
        yield from (f"{path} accepts {name}={it!r}" for it in _literals(parameter.annotation))


def _literals(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return typing.get_args(annotation)
    return [value for part in typing.get_args(annotation) for value in _literals(part)]


if __name__ == "__main__":
    print(*sorted({*python_facts(), *command_facts(), *json_facts()}), sep="\n")  # noqa: T201
