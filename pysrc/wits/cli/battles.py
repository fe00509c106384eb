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
    player: Annotated[str, typer.Option(help=f"Plays the team of --team: {_PLAYERS}")] = "scripted",
    opponent: Annotated[str, typer.Option(help=f"Plays the others: {_PLAYERS}")] = "random",
    team: Annotated[int, typer.Option(min=0, help="The player's team, counted from 0.")] = 0,
    battles: Annotated[int, typer.Option(min=1, max=10**8)] = 1000,
    difficulty: Annotated[
        float, typer.Option(min=0, max=1, help="The player's, if it is a model.")
    ] = 1,
    win_rate: Annotated[
        float | None, typer.Option(min=0, max=1, help="Or the share that it is set to win.")
    ] = None,
    by_role: Annotated[
        bool, typer.Option("--by-role", help="Also show what that team's roles do.")
    ] = False,
    generated_maps: Annotated[
        int, typer.Option(min=0, help="Fight on this many generated maps, in place of its own.")
    ] = 0,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many battles and report the player's win rate. Running out of rounds is a draw."""
    from wits.balance.difficulty import at_difficulty, at_win_rate
    from wits.battles import PolicyScript, play_match
    from wits.battles.encounters import on_generated_maps
    from wits.battles.roles import turns_by_role
    from wits.logs.scenario import ScenarioSimulator
    from wits.logs.simulator import Detail, NoisyPlayer, load_any_player, result_of, series
    from wits.logs.staleness import find_staleness
    from wits.workflows.sources import load_simulator

    simulator = load_simulator(scenario)
    sides = load_any_player(player), load_any_player(opponent)
    roles, is_noisy = {}, difficulty != 1 or win_rate is not None
    if difficulty != 1 and win_rate is not None:
        raise InputError("give --difficulty or --win-rate, not both")
    if generated_maps and (by_role or is_noisy or not isinstance(simulator, ScenarioSimulator)):
        raise InputError(
            "--generated-maps takes a .wbattle file, a player at its best and no --by-role"
        )
    with progress_bars() as progress:
        if by_role:
            ours, theirs = sides
            if not isinstance(simulator, ScenarioSimulator) or is_noisy:
                raise InputError("--by-role takes a .wbattle file, and a player at its best")
            if isinstance(ours, PolicyScript) or isinstance(theirs, PolicyScript):
                raise InputError("--by-role takes policies and models, not .py scripts")
            roles = turns_by_role(simulator.scenario, ours, theirs, battles, seed, progress, team)
        if isinstance(simulator, ScenarioSimulator) and not is_noisy:
            moved = generated_maps and on_generated_maps(simulator.scenario, generated_maps, seed)
            result = play_match(moved or simulator.scenario, *sides, battles, seed, progress, team)
            notes = find_staleness(sides, simulator.scenario)
        else:
            first = (
                at_difficulty(sides[0], difficulty, team, simulator.line_up)
                if win_rate is None
                else at_win_rate(sides[0], win_rate, team, simulator.line_up)
            )
            setups = series(first, NoisyPlayer(sides[1]), battles, seed, team)
            log = simulator.play(setups, Detail.OUTCOMES, progress=progress)
            result, notes = result_of(log, team), log.notes
    turns = [
        f"  {role}: " + ", ".join(f"{share:.0%} {purpose}" for purpose, share in shares.items())
        for role, shares in roles.items()
    ]
    summary = "\n".join([f"{player}, as team {team}, against {opponent}: {result}", *turns, *notes])
    show({**asdict(result), "team": team, "roles": roles, "notes": notes}, as_json, summary)
