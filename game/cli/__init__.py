"""The command line. A module here that has a function `command` is the command of that name."""

import importlib
import io
import pkgutil
import sys

import typer

from game.cli.terminal import warn
from game.content.errors import BadInput

BAD_INPUT_STATUS = 2


def _open_menu(context: typer.Context) -> None:
    """Capital Combat, a tabletop space battle. With no command, it opens the menu."""
    if context.invoked_subcommand is None:
        from game.ui.launch import launch

        launch()


def build_app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_open_menu)
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "command"):
            app.command(found.name.rstrip("_"))(module.command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Always ends in SystemExit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would otherwise write a redirected ship file in a code page that lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        build_app()(arguments, prog_name="capital-combat")
    except BadInput as error:
        warn(str(error))
        sys.exit(BAD_INPUT_STATUS)
