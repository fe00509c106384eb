"""What Ashlock et al. propose: a meta-agent, tested on families of games that it has not seen."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from wits.io.jobs import Progress
from wits.io.table import Column, Table
from wits.numerics.gaps import gap_closed
from wits.tournaments.contests import Contest
from wits.tournaments.meta_agent import TEAM, TrainingData
from wits.tournaments.tournament import Entrant, TournamentSettings, hold_tournament, play_pairs

#: Its name, its voters and the moves between its probes.
_MODES = ("probing once", 1, 0), ("switching", 1, 16), ("three voters", 3, 16)


def reproduce_meta_agent(
    contests: Sequence[Contest],
    settings: TournamentSettings,
    cache_root: Path,
    progress: Progress,
    team: Sequence[str] = TEAM,
) -> list[Table]:
    """The meta-agent plays for real, on other starts than it learned from, and pays for probes."""
    data = TrainingData.collect(contests, settings, cache_root, progress, team)
    families = np.array([contest.family for contest in contests])
    models = {family: data.train(family) for family in dict.fromkeys(families.tolist())}
    test_rules, entrants = (
        replace(settings, seed=settings.seed + 1),
        list(map(Entrant.specialist, team)),
    )
    rates = hold_tournament(contests, entrants, test_rules, cache_root, progress).win_rates
    best = int(rates.mean(axis=0).argmax())
    static, oracle = rates[:, best], rates.max(axis=1)
    players = {f"The best single agent, {team[best]}": static}
    for name, voters, interval in _MODES:
        pairs = [
            (each, Entrant(name, model=models[each.family], voters=voters, probe_interval=interval))
            for each in contests
        ]
        figures = play_pairs(pairs, test_rules, cache_root, progress, f"Meta-agent, {name}")
        players[f"Meta-agent, {name}"] = figures[..., 0].mean(axis=1)
    earlier_best = data.tournament.win_rates.argmax(axis=1)
    players["Each game's best on other starts"] = rates[np.arange(len(rates)), earlier_best]
    players["Oracle: each game's best on these"] = oracle

    rows = []
    for name, wins in players.items():
        gap = gap_closed(wins - static, oracle - static)
        row = {"player": name, "wins": float(wins.mean())}
        row |= {"gap_closed": gap and gap.share, "interval": gap and gap.interval}
        rows.append(row | {family: float(wins[families == family].mean()) for family in models})
    columns = [
        Column("player", "Player"),
        Column("wins", "Wins", ".1%"),
        Column("gap_closed", "Gap closed", ".0%"),
        Column("interval", "95% interval", ".0%"),
        *(Column(family, family.capitalize(), ".0%") for family in models),
    ]
    title = f"Wins in {len(contests)} games, {settings.plays} plays each, with each family left out"
    note = "The best single agent is picked in hindsight. The intervals are over games."
    return [Table("meta_agent", title, columns, rows, note)]
