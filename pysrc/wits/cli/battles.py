"""The battle command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, progress_bars, show

app = typer.Typer()

_PLAYERS = "random, greedy, scripted or a model file."


@app.command()
def battle(
    scenario: Annotated[Path, typer.Argument(help="A .wbattle file.")],
    player: Annotated[str, typer.Option(help=f"Plays the first team: {_PLAYERS}")] = "scripted",
    opponent: Annotated[str, typer.Option(help=f"Plays the second: {_PLAYERS}")] = "random",
    battles: Annotated[int, typer.Option(min=1, max=10**8)] = 1000,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many battles and report the first team's win rate. Running out of rounds is a draw."""
    from wits.battles import Scenario, load_player, play_match

    sides = Scenario.load(scenario), load_player(player), load_player(opponent)
    with progress_bars() as progress:
        result = play_match(*sides, battles, seed, progress)
    show(asdict(result), as_json, f"{player} against {opponent}: {result}")
