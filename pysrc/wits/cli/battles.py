"""The battle command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, progress_bars, show
from wits.errors import InputError

app = typer.Typer()

_PLAYERS = "random, greedy, scripted, a model file or a .py script."


@app.command()
def battle(
    scenario: Annotated[Path, typer.Argument(help="A .wbattle file, or a WitsSelfPlay scene.")],
    player: Annotated[str, typer.Option(help=f"Plays the first team: {_PLAYERS}")] = "scripted",
    opponent: Annotated[str, typer.Option(help=f"Plays the second: {_PLAYERS}")] = "random",
    battles: Annotated[int, typer.Option(min=1, max=10**8)] = 1000,
    difficulty: Annotated[
        float, typer.Option(min=0, max=1, help="The player's, if it is a model.")
    ] = 1,
    by_role: Annotated[
        bool, typer.Option("--by-role", help="Also show what the first team's roles do.")
    ] = False,
    generated_maps: Annotated[
        int, typer.Option(min=0, help="Fight on this many generated maps, in place of its own.")
    ] = 0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many battles and report the first team's win rate. Running out of rounds is a draw."""
    from wits.balance.difficulty import at_difficulty
    from wits.battles import PolicyScript, play_match
    from wits.battles.encounters import on_generated_maps
    from wits.battles.roles import turns_by_role
    from wits.logs.games import Contestant, Detail, load_chooser, result_of, series
    from wits.logs.simulation import ScenarioGame
    from wits.logs.sources import load_game
    from wits.logs.staleness import find_staleness

    game = load_game(scenario)
    sides = load_chooser(player), load_chooser(opponent)
    roles = {}
    if generated_maps and (by_role or difficulty != 1 or not isinstance(game, ScenarioGame)):
        raise InputError("--generated-maps takes a .wbattle file, and no --difficulty or --by-role")
    with progress_bars() as progress:
        if by_role:
            ours, theirs = sides
            if not isinstance(game, ScenarioGame) or difficulty != 1:
                raise InputError("--by-role takes a .wbattle file, and no --difficulty")
            if isinstance(ours, PolicyScript) or isinstance(theirs, PolicyScript):
                raise InputError("--by-role takes policies and models, not .py scripts")
            roles = turns_by_role(game.scenario, ours, theirs, battles, seed, progress)
        if isinstance(game, ScenarioGame) and difficulty == 1:
            grounds = generated_maps and on_generated_maps(game.scenario, generated_maps, seed)
            result = play_match(grounds or game.scenario, *sides, battles, seed, progress)
            notes = find_staleness(sides, game.scenario)
        else:
            first, second = at_difficulty(sides[0], difficulty), Contestant(sides[1])
            log = game.play(
                series(first, second, battles, seed), Detail.OUTCOMES, progress=progress
            )
            result, notes = result_of(log), log.notes
    turns = [
        f"  {role}: " + ", ".join(f"{share:.0%} {purpose}" for purpose, share in shares.items())
        for role, shares in roles.items()
    ]
    summary = "\n".join([f"{player} against {opponent}: {result}", *turns, *notes])
    show({**asdict(result), "roles": roles, "notes": notes}, as_json, summary)
