"""Writing to the terminal so that players' text stays text."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from game.content.reading.spelling import printable

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def say(text: str = "") -> None:
    """Print a line, with any control characters made harmless."""
    print(printable(text))


def warn(text: str) -> None:
    """`say`, to standard error."""
    print(printable(text), file=sys.stderr)


def say_json(value: object) -> None:
    """Print a value as one line of JSON."""
    print(json.dumps(value))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(printable(heading)), overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    # In a pipe a row stays on one line, for grep.
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)
