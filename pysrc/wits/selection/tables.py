"""A selector's standings as tables, for the terminal and for the report."""

import numpy as np

from wits.io.table import Column, Table
from wits.selection.standings import Standings

TITLES = {
    "static": "Best single algorithm",
    "default": "default",
    "rule": "Rule of thumb",
    "selected": "Selector",
    "oracle": "Perfect choice",
}


def standings_tables(standings: Standings, member: int | None = None) -> list[Table]:
    """`member` is the best single algorithm; by default, the best in hindsight."""
    member = standings.best_member if member is None else member
    return [_means(standings, member), _gaps(standings, member), _members(standings)]


def _means(standings: Standings, member: int) -> Table:
    players = standings.baselines(member) | {
        "selected": standings.selected,
        "oracle": standings.oracle,
    }
    conditions = {"All": np.ones(len(standings.trips), bool)} | standings.conditions()
    rows = [
        {"condition": name, "trips": int(trips.sum())}
        | {player: float(scores[trips].mean()) for player, scores in players.items()}
        for name, trips in conditions.items()
    ]
    columns = [Column("condition", "Trips"), Column("trips", "Count", ",")]
    columns += [Column(player, TITLES[player], ".3f") for player in players]
    note = (
        f"The best single algorithm is {standings.portfolio[member]}. Plain maps are those on "
        "which jump point search applies; the others have terrain, thin walls or hexagons."
    )
    return Table("means", "Mean suboptimality", columns, rows, note)


def _gaps(standings: Standings, member: int) -> Table:
    rows = [
        {"baseline": name, "title": TITLES[name], "closed": gap[0], "interval": gap[1]}
        for name, scores in standings.baselines(member).items()
        if (gap := standings.gap_closed(scores))
    ]
    columns = [
        Column("title", "From"),
        Column("closed", "Closed", ".0%"),
        Column("interval", "95% interval", ".0%"),
    ]
    units = "maps" if standings.has_enough_maps else "trips, as the maps are few"
    note = f"The intervals come from resampling {units}. Part of the gap is luck."
    return Table("gaps", "The gap to a perfect choice", columns, rows, note)


def _members(standings: Standings) -> Table:
    rows = [
        {
            "algorithm": name,
            "mean": float(scores.mean()),
            "best": float(np.mean(scores == standings.oracle)),
            "chosen": float(np.mean(standings.choices == index)),
        }
        for index, (name, scores) in enumerate(
            zip(standings.portfolio, standings.table.T, strict=False)
        )
    ]
    columns = [
        Column("algorithm", "Algorithm"),
        Column("mean", "Alone", ".3f"),
        Column("best", "Best or tied", ".0%"),
        Column("chosen", "Chosen", ".0%"),
    ]
    return Table("portfolio", "The portfolio", columns, rows)
