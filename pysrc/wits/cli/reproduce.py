"""Commands that run an experiment again, and print its published figures beside the new ones."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

import typer

from wits.cli.console import AsJson, CacheFolder, Seed, progress_bars, show_tables
from wits.host import bundle, system
from wits.host.extras import training_imports
from wits.io.table import Column, Table

app = typer.Typer(help="Run a paper's experiments again, beside its figures.", no_args_is_help=True)

_SCENARIOS = bundle.DEMO / "scenarios"


class Puzzle(StrEnum):
    FREECELL = "freecell"
    PENTAGO = "pentago"


@app.command()
def ranker(
    battles: Annotated[
        int, typer.Option(min=1, max=10**8, help="Battles that test each player of Table 3.")
    ] = 2000,
    training_battles: Annotated[
        int, typer.Option(min=5, max=10**8, help="Random battles that give the paper's labels.")
    ] = 200_000,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Zhang et al. (2019): its Table 3, its sweeps and an offline test. It resumes if stopped."""
    from wits.battles import Scenario

    with training_imports():
        from wits.research.reproduce.ranker import reproduce_ranker
        from wits.research.reproduce.ranker_study import Study, StudySettings

    scenario, hard = (Scenario.load(_SCENARIOS / f"{n}.wbattle") for n in ("reference", "hard"))
    root = cache or system.cache_folder() / "reproduce"
    with progress_bars() as progress:
        study = Study(scenario, hard, StudySettings(seed, training_battles), root, progress)
        system.announce(f"finished steps are kept in {study.cache.folder}")
        tables = reproduce_ranker(study, battles)
    show_tables(tables, as_json)


@app.command()
def puzzles(
    only: Annotated[Puzzle | None, typer.Option(help="Leave out the other game.")] = None,
    games: Annotated[
        int, typer.Option(min=1, max=10**6, help="Games of Pentago for each pair of searches.")
    ] = 200,
    positions: Annotated[
        int, typer.Option(min=1, max=10**6, help="Fresh Pentago positions of each size.")
    ] = 100,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Wake et al.: FreeCell's policy and solver, and Pentago's network. It resumes if stopped."""
    from wits.research.reproduce.pentago import reproduce_pentago

    root, tables = cache or system.cache_folder() / "reproduce", list[Table]()
    with progress_bars() as progress:
        system.announce(f"finished steps are kept in {root}")
        if only != Puzzle.PENTAGO:
            with training_imports():
                from wits.research.reproduce.freecell import reproduce_freecell
            tables += reproduce_freecell(root, seed, progress)
        if only != Puzzle.FREECELL:
            tables += reproduce_pentago(root, seed, progress, games, positions)
    show_tables(tables, as_json)


@app.command()
def script(
    generations: Annotated[int, typer.Option(min=1, help="Steps of the search.")] = 24,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """The search that tuned the scripted policy. With the defaults, it finds the frozen weights."""
    from wits.battles.players import script_weights
    from wits.battles.tuning import FIRST_GUESS

    _tune("mirror", FIRST_GUESS, script_weights(), generations, 150, seed, as_json)


@app.command()
def tactician(
    generations: Annotated[int, typer.Option(min=1, help="Steps of the search.")] = 16,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """The search that tuned how the scripted policy picks a destination on a map.

    The frozen weights now order each shortlist, and so break ties, so it ends on other ones.
    """
    from wits.battles.players import move_weights
    from wits.battles.tuning import FIRST_MOVE_GUESS

    _tune("skirmish", FIRST_MOVE_GUESS, move_weights(), generations, 40, seed, as_json)


def _tune(
    name: str,
    guess: Mapping[str, float],
    frozen: Mapping[str, float],
    generations: int,
    battles: int,
    seed: int,
    as_json: bool,
) -> None:
    from wits.battles import Scenario
    from wits.battles.tuning import tune_script

    scenario = Scenario.load(_SCENARIOS / f"{name}.wbattle")
    with progress_bars() as progress:
        found = tune_script(scenario, guess, generations, battles, seed, progress)
    unit = guess.get("damage", 1)
    rows = [
        {"term": term, "guess": guess[term] / unit, "frozen": weight, "found": found[term]}
        for term, weight in frozen.items()
    ]
    columns = [Column(key, key.capitalize(), ".3g") for key in ("guess", "frozen", "found")]
    table = Table("weights", "The script's weights", [Column("term", "Term"), *columns], rows)
    show_tables([table], as_json)
