"""Commands of general agents: tournaments, and the meta-agent that learns from them."""

import json
from pathlib import Path
from typing import Annotated

import typer

from wits.cli import reproduce, train
from wits.cli.console import AsJson, CacheFolder, Seed, progress_bars, show, show_tables
from wits.errors import InputError
from wits.games.generalist import USUAL_WORK
from wits.host import system
from wits.host.extras import training_imports
from wits.io.files import check_writable, write_file

app = typer.Typer()

Files = Annotated[
    list[Path] | None,
    typer.Argument(help="Scenarios, and maps with arcade markers.", show_default=False),
]
Plays = Annotated[int, typer.Option(min=1, max=10**5, help="Of each game, by each agent.")]
Work = Annotated[int, typer.Option(min=1, max=10**12, help="The work units of each move.")]

_PLAYS = 40


def _cache(given: Path | None) -> Path:
    return given or system.cache_folder() / "tournaments"


@app.command()
def tournament(
    files: Files = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(
            help="Give it for each: a specialist such as olets:depth=20, several joined by + that "
            "vote, or a meta-agent's .onnx. By default, the seven specialists."
        ),
    ] = None,
    plays: Plays = _PLAYS,
    work: Work = USUAL_WORK,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="CSV", help="Write the win rates, for `cluster`."),
    ] = None,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Rank agents by Formula 1 points, on the built-in games or on yours. It resumes if stopped."""
    from wits.tournaments.contests import read_contests, usual_contests
    from wits.tournaments.tournament import AGENTS, Entrant, TournamentSettings, hold_tournament

    contests = read_contests(files) if files else usual_contests()
    if output and len(contests) < 2:
        raise InputError("--output: a table for `cluster` needs at least two games")
    if output:
        check_writable(output)
    entrants = Entrant.parse_all(agent or AGENTS)
    with progress_bars() as progress:
        held = hold_tournament(
            contests, entrants, TournamentSettings(plays, work, seed), _cache(cache), progress
        )
    if output:
        write_file(output, held.results().to_csv())
    show_tables(held.tables(), as_json)


@train.app.command("meta-agent")
def train_meta_agent(
    output: train.Output,
    files: Files = None,
    built_in: Annotated[bool, typer.Option(help="Learn from the built-in games too.")] = True,
    plays: Plays = _PLAYS,
    work: Work = USUAL_WORK,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn which specialist suits a game, from probes of it. It resumes if stopped."""
    from wits.models.saving import check_output, save_model
    from wits.tournaments.contests import read_contests, usual_contests
    from wits.tournaments.tournament import TournamentSettings

    check_output(output, "a meta-agent")
    contests = [*(usual_contests() if built_in else []), *read_contests(files or [])]
    with training_imports():
        from wits.tournaments.meta_agent import TrainingData
    with progress_bars() as progress:
        model = TrainingData.collect(
            contests, TournamentSettings(plays, work, seed), _cache(cache), progress
        ).train()
    save_model(model, output)
    branches = json.loads(model.metadata("wits.card") or "")["branches"]
    lines = [f"{len(x['games']):6} like {x['like']}, where {x['best']} does best" for x in branches]
    show({"branches": branches}, as_json, "\n".join([f"Wrote {output}. Branches:", *lines]))


@reproduce.app.command("meta-agent")
def reproduce_meta_agent(
    plays: Plays = _PLAYS,
    work: Work = USUAL_WORK,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Test a meta-agent on each family of games that it has not seen. It resumes if stopped."""
    from wits.tournaments.contests import usual_contests
    from wits.tournaments.tournament import TournamentSettings

    with training_imports():
        from wits.research.reproduce.meta_agent import reproduce_meta_agent
    with progress_bars() as progress:
        settings = TournamentSettings(plays, work, seed)
        tables = reproduce_meta_agent(usual_contests(), settings, _cache(cache), progress)
    show_tables(tables, as_json)
