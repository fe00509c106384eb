"""Turn-based battles: scenarios, single battles, and matches between players."""

from wits.battles.battle import Battle, Candidate, Event, Unit
from wits.battles.match import MatchResult, play_match
from wits.battles.players import Player, Ranker, load_player
from wits.battles.scenario import Scenario

__all__ = [
    "Battle",
    "Candidate",
    "Event",
    "MatchResult",
    "Player",
    "Ranker",
    "Scenario",
    "Unit",
    "load_player",
    "play_match",
]
