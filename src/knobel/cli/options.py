"""Options and arguments that the commands of both puzzles share."""

import sys

import click

from knobel.messages import LANGUAGES, _
from knobel.sources import Source

# `run` has acted on it already.
language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help=_("The language of messages. The default follows the locale."),
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help=_("Print one JSON object a line.")
)


def source_of(file: str) -> Source:
    return sys.stdin.buffer if file == "-" else file


def is_typing_input() -> bool:
    """Is the running command reading a file from the keyboard?"""
    parameters = click.get_current_context().params
    return "-" in (parameters.get("file"), *parameters.get("files", ())) and sys.stdin.isatty()
