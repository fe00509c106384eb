"""The tree of a project's files. What has been walked or played is kept, so it grows again fast."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wits.errors import InputError, listed
from wits.host import system
from wits.io.files import distinct_names
from wits.io.jobs import Progress
from wits.maps import Map
from wits.maps.problems import draw_problems
from wits.navigation import Algorithm
from wits.selection.evaluation import map_sources
from wits.selection.mix import PORTFOLIO, Mix
from wits.selection.survey import survey_maps
from wits.selection.sweep import Sweeper
from wits.taxonomy import Results, Scale, Taxonomy
from wits.tournaments.contests import read_contests
from wits.tournaments.tournament import AGENTS, Entrant, TournamentSettings, hold_tournament

_TRIPS, _PLAYS = 24, 20
#: Two rows play alike if no algorithm differs by more: in the logarithm of its suboptimality, or
#: in its win rate.
_TOLERANCE = 0.2
_PLURALS = {"maps": "maps", "fog": "maps", "battles": "battles", "levels": "arcade levels"}


def survey_results(
    files: Sequence[Path], portfolio: Sequence[str], mix: Mix, sweeper: Sweeper, trips: int
) -> Results:
    """Each algorithm's suboptimality on each map, as a geometric mean over its trips."""
    if len(files) < 2:
        raise InputError("a tree needs at least two maps")
    sources, algorithms = map_sources(files, sweeper.seed, False), list(map(Algorithm, portfolio))
    surveys = survey_maps(sources, algorithms, mix, sweeper, trips, gives_up=True)
    names = distinct_names(files)
    if cramped := [name for name, x in zip(names, surveys, strict=True) if not len(x.table)]:
        raise InputError(f"there is no room to walk on {listed(cramped)}")
    means = np.exp([np.log(each.table).mean(axis=0) for each in surveys])
    return Results(names, portfolio, means, portfolio)


def grow_project_tree(
    kind: str, files: list[Path], branches: int, progress: Progress
) -> dict[str, Any]:
    """`kind` is "maps", "fog", "battles" or "levels". A file that cannot take part gets a note.

    `merits` run from 0 for a row's worst result to 1 for its best, and `joins` are SciPy's.
    """
    if kind not in _PLURALS:
        raise InputError(f"a tree is of one of: {', '.join(_PLURALS)}")
    paths, notes = _usable(kind, files)
    if len(paths) < 2:
        raise InputError(" ".join([f"A tree needs at least two {_PLURALS[kind]}.", *notes]))
    if kind in ("maps", "fog"):
        sweeper = Sweeper(0, system.cache_folder() / "selection", progress=progress)
        results = survey_results(paths, PORTFOLIO, Mix(fog_share=kind == "fog"), sweeper, _TRIPS)
        taxonomy = Taxonomy(replace(results, values=np.log(results.values)))
        measure, style = f"Suboptimality over {_TRIPS} trips", ".2f"
    else:
        contests, entrants = read_contests(paths), Entrant.parse_all(AGENTS)
        cache, paths = system.cache_folder() / "tournaments", [x.file for x in contests if x.file]
        results = hold_tournament(
            contests, entrants, TournamentSettings(_PLAYS), cache, progress
        ).results()
        taxonomy = Taxonomy(results)
        measure, style = f"Wins in {_PLAYS} plays", ".0%"
    cut = zip(taxonomy.row_tree.branches(branches), taxonomy.branches(branches), strict=True)
    return {
        "measure": measure,
        "files": list(map(str, paths)),
        "names": results.rows,
        "columns": results.columns,
        "texts": [[format(value, style) for value in row] for row in results.values],
        "merits": taxonomy.results.points(Scale.ROWS).tolist(),
        "joins": taxonomy.row_tree.linkage.tolist(),
        "branches": [{"leaves": leaves.tolist(), "best": branch.best} for leaves, branch in cut],
        "alike": taxonomy.alike(_TOLERANCE),
        "notes": notes,
    }


def _usable(kind: str, paths: list[Path]) -> tuple[list[Path], list[str]]:
    usable, notes = [], []
    for path in paths:
        try:
            if kind in ("maps", "fog"):
                if not len(draw_problems(Map.load(path).to_grid(), 1, np.random.default_rng(0))):
                    raise InputError(f"{path}: there is no room to walk")
            elif kind == "levels" and all(x.name != "player" for x in Map.load(path).markers):
                continue
            else:
                read_contests([path])
            usable.append(path)
        except InputError as error:
            notes.append(f"Left out: {str(error).replace(str(path), path.name)}.")
    return usable, notes
