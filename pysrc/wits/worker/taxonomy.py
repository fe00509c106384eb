"""The tree of a project's files. What has been walked or played is kept, so it grows again fast."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from wits.errors import InputError
from wits.host import system
from wits.maps import Map
from wits.maps.problems import draw_problems
from wits.selection.mix import PORTFOLIO, Mix
from wits.selection.sweep import Sweeper
from wits.worker.methods import Job, Message, method

_TRIPS, _PLAYS = 24, 20
#: Two rows play alike if no algorithm differs by more: in the logarithm of its suboptimality, or
#: in its win rate.
_TOLERANCE = 0.2
_PLURALS = {"maps": "maps", "fog": "maps", "battles": "battles", "levels": "arcade levels"}


@method
def grow_tree(job: Job, kind: str, files: list[str], branches: int) -> Message:
    """`kind` is "maps", "fog", "battles" or "levels". A file that cannot take part gets a note.

    `merits` run from 0 for a row's worst result to 1 for its best, and `joins` are SciPy's.
    """
    from wits.games.tournaments.contests import read_contests
    from wits.games.tournaments.tournament import AGENTS, Entrant, Rules, hold_tournament
    from wits.selection.profiles import profile_maps
    from wits.taxonomy import Scale, Taxonomy

    if kind not in _PLURALS:
        raise InputError(f"a tree is of one of: {', '.join(_PLURALS)}")
    paths, notes = _usable(kind, list(map(Path, files)))
    if len(paths) < 2:
        raise InputError(" ".join([f"A tree needs at least two {_PLURALS[kind]}.", *notes]))
    if kind in ("maps", "fog"):
        sweeper = Sweeper(0, system.cache_folder() / "selection", progress=job.progress)
        results = profile_maps(paths, PORTFOLIO, Mix(fog_share=kind == "fog"), sweeper, _TRIPS)
        taxonomy = Taxonomy(replace(results, values=np.log(results.values)))
        measure, style = f"Suboptimality over {_TRIPS} trips", ".2f"
    else:
        contests, entrants = read_contests(paths), Entrant.parse_all(AGENTS)
        cache, paths = system.cache_folder() / "tournaments", [x.file for x in contests if x.file]
        results = hold_tournament(contests, entrants, Rules(_PLAYS), cache, job.progress).results()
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
    from wits.games.tournaments.contests import read_contests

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
