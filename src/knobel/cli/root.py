"""The top of the command tree. It uses click, since typer would load pydantic at start-up."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from knobel.cli.german.choices import english_choice
from knobel.cli.lazy_group import LazyGroup
from knobel.cli.options import language_option
from knobel.cli.report import Exit, print_message
from knobel.cli.streams import discard_unwritable_output, is_closed_pipe
from knobel.errors import KnobelError
from knobel.messages import _, current_language


@contextmanager
def _faults_as_exits() -> Iterator[None]:
    """Left to click, Ctrl-C and a closed pipe would get the status of a negative answer."""
    try:
        try:
            yield
        except KnobelError as error:
            print_message(error)
            raise click.exceptions.Exit(Exit.BAD_INPUT) from None
        sys.stdout.flush()
    except KeyboardInterrupt:
        raise click.exceptions.Exit(Exit.INTERRUPTED) from None
    except OSError as error:
        discard_unwritable_output()
        if is_closed_pipe(error):
            raise click.exceptions.Exit(Exit.CLOSED_PIPE) from None
        cause = _("The output cannot be written: {reason}.")
        print_message(cause.format(reason=error.strerror or error))
        raise click.exceptions.Exit(Exit.BAD_INPUT) from None


class _Root(LazyGroup):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _faults_as_exits():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _faults_as_exits():
            return super().invoke(ctx)


def _print_version(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if not wanted or context.resilient_parsing:
        return
    from importlib.metadata import version

    from knobel.sudoku.search import kernel

    engines = (
        _("C++ kernel up to 36x36, using {name}").format(name=kernel.instruction_set())
        if kernel.AVAILABLE
        else _("installed without the C++ kernel; solving uses SAT")
    )
    click.echo(f"knobel {version('knobel')} ({engines})")
    context.exit()


@click.group(
    cls=_Root,
    lazy_commands={
        "sudoku": "sudoku.commands:group",
        "maze": "maze.commands:group",
        "serve": "server.serve:serve",
    },
    help=_("A puzzle workbench for Hexadoku and Voronoi Maze."),
    context_settings={
        "help_option_names": ["-h", "--help"],
        "token_normalize_func": english_choice,
    },
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help=_("Show the version and the solving engine."),
)
@language_option
def knobel() -> None:
    pass


def invoke(arguments: list[str]) -> int:
    if current_language() != "en":
        from knobel.cli.german.click_words import translate_click

        translate_click()
    try:
        return int(knobel.main(arguments, "knobel", standalone_mode=False) or Exit.OK)
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
