"""What the commands that play many battles share: their processes and their progress bar."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from game.cli.terminal import warn

# Windows cannot wait on more worker processes than this.
MOST_JOBS = 61

JobsOption = Annotated[int | None, typer.Option(min=1, help="Processes to use. [default: one for each core]")]


def jobs_to_use(asked: int | None) -> int:
    return min(asked or os.cpu_count() or 1, MOST_JOBS)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A function to tell how many are done, for a bar on the terminal. A worker that dies ends the command."""
    from rich.console import Console
    from rich.progress import Progress

    from game.ai.processes import WorkerDied

    piped = not sys.stderr.isatty()
    console = Console(stderr=True, quiet=piped)  # in rich 13, even a disabled bar ends with an empty line
    try:
        with Progress(console=console, transient=True, disable=piped) as bar:
            task = bar.add_task(label, total=total)
            yield lambda done: bar.update(task, completed=done)
    except WorkerDied:
        warn("A process that was playing battles has died, perhaps for want of memory. Try again with fewer --jobs.")
        raise typer.Exit(1) from None
