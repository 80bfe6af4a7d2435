"""click's own words, taken from Knobel's catalogue.

click asks the global gettext domain, which follows the environment alone and needs compiled
catalogues on disk. So its modules get Knobel's functions instead.
"""

import re
from collections.abc import Iterable

import click
import click.parser

from knobel.cli.german.choices import GERMAN_CHOICES
from knobel.messages import N_, _, current_language, ngettext

# Listed so that the catalogue holds them: all that a user of Knobel's commands can meet.
MESSAGES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Positional arguments"),
    N_("Show this message and exit."),
    N_("default: {default}"),
    N_("required"),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Invalid value: {message}"),
    N_("Invalid value for {param_hint}: {message}"),
    N_("Choose from:\n\t{choices}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
    ngettext("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    ngettext("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
    ngettext(
        "Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1
    ),
    ngettext(
        "Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1
    ),
)
# click does not translate these itself.
_PLACEHOLDERS = (
    N_("[OPTIONS]"),
    N_("COMMAND [ARGS]..."),
    N_("INTEGER RANGE"),
    N_("INTEGER"),
    N_("FLOAT RANGE"),
    N_("FLOAT"),
)


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, _translated(args), prefix)

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = [(_translated(term), text + _german_choices(term)) for term, text in rows]
        super().write_dl(rows, col_max, col_spacing)


def translate_click() -> None:
    modules = (click.core, click.decorators, click.exceptions, click.formatting, click.types)
    for module in (*modules, click.parser):
        vars(module).update(_=_, ngettext=ngettext)
    click.Context.formatter_class = _Formatter


def _translated(usage: str) -> str:
    for placeholder in _PLACEHOLDERS:
        usage = usage.replace(placeholder, _(placeholder))
    return usage


def _german_choices(term: str) -> str:
    choices = re.findall(r"(?<=[\[|])[\w-]+(?=[]|])", term)
    words = [GERMAN_CHOICES[choice][0] for choice in choices if choice in GERMAN_CHOICES]
    if not words or current_language() != "de":
        return ""
    return "  " + _("[also: {words}]").format(words=", ".join(words))
