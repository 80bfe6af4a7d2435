"""The top of the command tree."""

import sys

import click

from knobel.cli.lazy_group import LazyGroup
from knobel.cli.options import language_option
from knobel.cli.report import Exit, print_message
from knobel.errors import KnobelError
from knobel.messages import _


def _print_version(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    from importlib.metadata import version

    from knobel.sudoku.search import kernel

    engines = (
        _("C++ kernel up to 16x16, using {name}; SAT above").format(name=kernel.instruction_set())
        if kernel.AVAILABLE
        else _("installed without the C++ kernel; solving uses SAT")
    )
    click.echo(f"knobel {version('knobel')} ({engines})")
    context.exit()


@click.group(
    cls=LazyGroup,
    lazy_commands={
        "sudoku": "sudoku.commands:group",
        "maze": "maze.commands:group",
        "serve": "serve:serve",
    },
    help=_("A puzzle workbench for Hexadoku and Voronoi Maze."),
    context_settings={"help_option_names": ["-h", "--help"]},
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
    # Not knobel.main(), which gives Ctrl-C and a closed pipe the status of a negative answer.
    try:
        with knobel.make_context("knobel", list(arguments)) as context:
            status = knobel.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except KnobelError as error:
        print_message(error)
        return Exit.BAD_INPUT
    except BrokenPipeError:
        raise
    except OSError as error:
        print_message(
            _("The output cannot be written: {reason}.").format(reason=error.strerror or error)
        )
        return Exit.BAD_INPUT
    return int(status or Exit.OK)
