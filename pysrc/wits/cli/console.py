"""What every command shares: its options, its progress bars and its two ways to print a result."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import rich.progress
import typer
from rich.console import Console

from wits.errors import InputError
from wits.files import format_json
from wits.jobs import Progress

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Sources = Annotated[
    list[Path], typer.Argument(help="Scenarios, a WitsSelfPlay scene, or logs and their folders.")
]


def parse_pair(option: str, value: str, example: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*\(?\s*([+-]?\d{1,9})\s*[,x]\s*([+-]?\d{1,9})\s*\)?\s*", value)
    if not match:
        raise InputError(f"{option}: expected two whole numbers, such as {example}, not '{value}'")
    return int(match[1]), int(match[2])


def show(result: Mapping[str, Any], as_json: bool, summary: str) -> None:
    print(format_json(result) if as_json else summary)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage, on standard error. In a log it is a line as each stage starts."""
    console = Console(stderr=True)
    columns = (*rich.progress.Progress.get_default_columns(), rich.progress.TimeElapsedColumn())
    tasks: dict[str, rich.progress.TaskID] = {}
    with rich.progress.Progress(*columns, console=console, disable=not console.is_terminal) as bars:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
                if not console.is_terminal:
                    console.print(f"{stage}...")
            bars.update(tasks[stage], completed=done, total=total)

        yield report
