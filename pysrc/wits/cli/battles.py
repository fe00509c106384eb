"""The battle command, and the half of the convert command that makes scenarios."""

from collections.abc import Sequence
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
    scenario: Annotated[Path, typer.Argument(help="A .wbattle file.")],
    player: Annotated[str, typer.Option(help=f"Plays the first team: {_PLAYERS}")] = "scripted",
    opponent: Annotated[str, typer.Option(help=f"Plays the second: {_PLAYERS}")] = "random",
    battles: Annotated[int, typer.Option(min=1, max=10**8)] = 1000,
    by_role: Annotated[
        bool, typer.Option("--by-role", help="Also show what the first team's roles do.")
    ] = False,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many battles and report the first team's win rate. Running out of rounds is a draw."""
    from wits.battles import PolicyScript, Scenario, load_player_or_script, play_match
    from wits.battles.roles import turns_by_role

    rules = Scenario.load(scenario)
    first, second = load_player_or_script(player), load_player_or_script(opponent)
    roles = {}
    with progress_bars() as progress:
        if by_role:
            if isinstance(first, PolicyScript) or isinstance(second, PolicyScript):
                raise InputError("--by-role takes policies and models, not .py scripts")
            roles = turns_by_role(rules, first, second, battles, seed, progress)
        result = play_match(rules, first, second, battles, seed, progress)
    lines = [f"{player} against {opponent}: {result}"] + [
        f"  {role}: " + ", ".join(f"{share:.0%} {purpose}" for purpose, share in shares.items())
        for role, shares in roles.items()
    ]
    show(asdict(result) | ({"roles": roles} if by_role else {}), as_json, "\n".join(lines))


def convert_scenario(
    sources: Sequence[Path],
    output: Path,
    merge: bool,
    troop: str | None,
    level: str | None,
    as_json: bool,
) -> None:
    """With `merge`, the sources change the scenario at `output` instead of replacing it."""
    from wits.battles import Scenario
    from wits.importers.battles import import_scenario

    if level is not None and not (level.isdecimal() and int(level) > 0):
        raise InputError(f"--level: expected the party's level, such as 10, not '{level}'")
    into = Scenario.load(output).data if merge else None
    imported = import_scenario(sources, into, troop, int(level) if level else None)
    scenario = imported.scenario
    scenario.save(output)
    counts = {
        "skills": len(scenario.skill_ids),
        "statuses": len(scenario.status_ids),
        "units": len(scenario.unit_ids),
    }
    written = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    summary = "\n".join([f"Wrote {output}: {written}.", *imported.notes])
    show({**counts, "notes": imported.notes}, as_json, summary)
