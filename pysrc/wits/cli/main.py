"""Gathers the commands, and turns a failure into a message and an exit status."""

import io
import sys

import typer

from wits.cli import (
    balance,
    battles,
    bench,
    convert,
    data,
    freecell,
    freecell_training,
    godot,
    maps,
    navigation,
    pentago,
    reproduce,
    selection,
    taxonomy,
    tournaments,
    train,
)
from wits.errors import InputError, WitsError

app = typer.Typer(
    name="wits",
    help="NPC navigation and battle AI for Godot 4.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for subject in (
    *(godot, convert, maps, navigation, battles, balance),
    *(bench, selection, taxonomy, tournaments),
):
    app.add_typer(subject.app)
freecell.app.command()(freecell_training.compare)
train.app.command("freecell")(freecell_training.train)
app.add_typer(data.app, name="data")
app.add_typer(freecell.app, name="freecell")
app.add_typer(pentago.app, name="pentago")
app.add_typer(train.app, name="train")
app.add_typer(reproduce.app, name="reproduce")


def main() -> None:
    """Exits with 2 for bad input, and with 1 for any other failure."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="wits")
    except (WitsError, MemoryError) as error:
        print(f"wits: {str(error) or 'out of memory'}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
