"""What a shell may leave undone for the names of files: expanding them, and completing them."""

import glob
import os
from collections.abc import Iterator
from itertools import pairwise

import click

from knobel.errors import KnobelError, Place
from knobel.messages import _


def with_wildcards_expanded(command: click.Command, arguments: list[str]) -> Iterator[str]:
    """As a Unix shell does it, and those of Windows do not.

    click's own expansion would also change an option's value, such as the title "Why?".
    """
    options = (it for it in command.params if isinstance(it, click.Option) and not it.is_flag)
    taking_a_value = {flag for option in options for flag in option.opts}
    for previous, argument in pairwise(["", *arguments]):
        if argument.startswith(("~/", "~\\")):
            argument = os.path.expanduser(argument)  # noqa: PTH111 - keeps the rest as typed
        is_pattern = {"*", "?"} & set(argument) and "://" not in argument
        if previous in taking_a_value or not is_pattern:
            yield argument
            continue
        # On Windows a bracket is part of a name, as in "puzzle[1].txt".
        pattern = argument.replace("[", glob.escape("["))
        if not (matches := glob.glob(pattern, recursive=True)):  # noqa: PTH207
            raise KnobelError(_("There is no such file."), Place(argument))
        yield from sorted(matches)


def offer_file_names(command: click.Command) -> None:
    """Tab completion offers files only for a `click.Path`, which a command has no other use for."""
    for parameter in command.params:
        is_file = "FILE" in (parameter.metavar or "") or parameter.name == "output"
        if is_file or isinstance(parameter, click.Argument):
            parameter.type = click.Path()
