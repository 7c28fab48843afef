"""`replay`: watch a saved battle, or check that it plays out as it was recorded."""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.terminal import say, warn


def command(
    file: Annotated[Path, typer.Argument(help="A saved battle.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again without a window; exit 1 unless it ends as recorded.")
    ] = False,
) -> None:
    """Show a saved battle."""
    from game.records.save_file import load_save
    from game.records.verify import first_difference

    saved = load_save(file)
    if saved.torn:
        warn(f"{file}: the game stopped while it was saving the last order, so that order is missing.")
    if not verify:
        from game.ui.launch import launch
        from game.ui.scenes.replay import watch

        launch(lambda app: watch(app, saved.battle(), saved.seats))
    elif difference := first_difference(saved):
        warn(f"{file} does not end as recorded. {difference}")
        raise typer.Exit(1)
    else:
        say(f"{file} ends as recorded. Orders played again: {len(saved.history):,}.")
