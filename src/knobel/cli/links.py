"""`--base`, which goes with `--to link`."""

import click

from knobel.messages import _


def _keep(context: click.Context, _option: click.Parameter, base: str | None) -> None:
    if base is not None:
        from knobel.files.links import check_base

        context.meta[__name__] = check_base(base)


base_option = click.option(
    "--base",
    metavar="URL",
    expose_value=False,
    callback=_keep,
    help=_(
        "With --to link: the address of the Knobel that the link opens. "
        "The default is that of 'knobel serve'."
    ),
)


def link_base() -> str | None:
    """What the running command was given as `--base`."""
    base: str | None = click.get_current_context().meta.get(__name__)
    return base
